// A model-based test of resume. It generates a script, faults and edits, runs them against stateful
// servers, and holds the outcome against a clean run of the last script in plain Node.
import { McpScriptClient } from "@x/mcp-client";
import { createQuickJSSandbox } from "@x/sandbox-quickjs";
import { createMemoryStore } from "@x/store";
import { createTranspiler } from "@x/transpile";
import fc from "fast-check";
import { expect } from "vitest";
import { text } from "./world.js";

const STAMPS = ["0", "0", "crypto.randomUUID()", "Date.now()", "Math.random()", "new Date()"];
const step = fc.record({
  server: fc.constantFrom("a", "a", "b"),
  tool: fc.constantFrom("get", "add", "add", "set"),
  key: fc.constantFrom("x", "y"),
  n: fc.nat(9),
  usesLast: fc.boolean(),
  onlyIfEven: fc.constantFrom(false, false, false, true),
  stamp: fc.constantFrom(...STAMPS),
});
/** One chain runs in line. Several run at once, each on keys of its own, so a clean run has one outcome. */
const block = fc.oneof(
  { weight: 4, arbitrary: step.map((one) => [[one]]) },
  {
    weight: 1,
    arbitrary: fc.array(fc.array(step, { minLength: 1, maxLength: 3 }), {
      minLength: 2,
      maxLength: 3,
    }),
  },
);
const FAULTS = ["throw", "cancel", "kill", "kill in the store", "lost reply", "429", "refusal"];
const attempt = fc.record({
  fault: fc.constantFrom(...FAULTS),
  at: fc.nat(7),
  isAfterEffect: fc.boolean(),
  edit: fc.constantFrom("none", "none", "none", "change", "insert", "delete", "swap"),
  editAt: fc.nat(7),
  inserted: step,
  isResent: fc.boolean(),
});
const scenario = fc.record({
  blocks: fc.array(block, { minLength: 1, maxLength: 7 }),
  attempts: fc.array(attempt, { minLength: 1, maxLength: 3 }),
  delays: fc.array(fc.nat(3), { minLength: 1, maxLength: 5 }),
});

function sourceOf(blocks, throwAt?) {
  const call = ({ server, tool, key, n, usesLast, onlyIfEven, stamp, op }, suffix) => {
    const write = `, op: ${op}, n: ${n}${usesLast ? " + (last % 7)" : ""}, stamp: ${stamp}`;
    const line = `last = (await sdk.${server}.${tool}({ key: "${key}${suffix}"${tool === "get" ? "" : write} })).value;`;
    return `${onlyIfEven ? "if (last % 2 === 0) " : ""}${line}`;
  };
  const lines = blocks.map((chains) =>
    chains.length === 1
      ? `${call(chains[0][0], "")} seen.push(last);`
      : `seen.push(await Promise.all([${chains.map((chain, i) => `(async (last) => { ${chain.map((one) => call(one, i || "")).join(" ")} return last })(last)`)}]));`,
  );
  if (throwAt !== undefined) lines.splice(throwAt, 0, "seen.typo.length;");
  return ["let last = 0; const seen = [];", ...lines, "return seen;"].join("\n");
}

function edited(blocks, { edit, editAt, inserted }, op) {
  const at = editAt % blocks.length;
  const copy = structuredClone(blocks);
  if (edit === "change") copy[at][0][0].n += 10;
  if (edit === "insert") copy.splice(at, 0, [[{ ...inserted, op }]]);
  if (edit === "delete" && copy.length > 1) copy.splice(at, 1);
  if (edit === "swap") copy.splice(at, 2, ...copy.slice(at, at + 2).reverse());
  return copy;
}

class State {
  values = {};
  applied = [];

  call(server, tool, { key, n, op }) {
    const name = `${server}.${key}`;
    if (tool !== "get") {
      this.values[name] = n + (tool === "add" ? (this.values[name] ?? 0) : 0);
      this.applied.push(op);
    }
    return { value: this.values[name] ?? 0 };
  }
}

async function cleanRun(code) {
  const state = new State();
  const toolsOf = (server) =>
    new Proxy({}, { get: (_, tool) => async (args) => state.call(server, tool, args) });
  const value = await (async () => {}).constructor(
    "sdk",
    code,
  )({ a: toolsOf("a"), b: toolsOf("b") });
  return { value, state };
}

const TOOLS = [
  { name: "get", inputSchema: {}, annotations: { readOnlyHint: true } },
  { name: "add", inputSchema: {}, annotations: { readOnlyHint: false } },
  { name: "set", inputSchema: {} },
];

/** One life of a process. Once it is killed, nothing that it does reaches the store or a server. */
function startProcess(world, { fault, at, isAfterEffect }) {
  const cancel = new AbortController();
  const locks = [];
  const life = { isKilled: false, cancel };
  const never = () => Promise.reject(new Error("killed"));
  const kill = () => {
    life.isKilled = true;
    for (const lock of locks) void lock?.release();
    cancel.abort();
  };
  let [calls, storeWrites] = [0, 0];

  const connect = (server) => ({
    identity: server,
    knownTools: () => TOOLS,
    listTools: async () => TOOLS,
    async callTool(tool, args) {
      const index = calls++;
      const strikes = (...kinds) => index === at && kinds.includes(fault);
      const strike = () => {
        if (strikes("kill")) kill();
        if (strikes("cancel")) cancel.abort();
        if (strikes("lost reply")) throw Object.assign(new Error("No reply"), { rpcCode: -32001 });
      };
      if (strikes("429"))
        throw Object.assign(new Error("429"), { httpStatus: 429, retryAfterMs: 2 });
      if (strikes("refusal")) return { ...text("Invalid just now"), isError: true };
      if (!isAfterEffect) strike();
      if (life.isKilled) return never();
      const result = text(world.state.call(server, tool, args));
      if (isAfterEffect) strike();
      for (let i = world.delays[index % world.delays.length]; i > 0; i--)
        await new Promise(setImmediate);
      return result;
    },
  });

  const guarded = (collection) =>
    new Proxy(collection, {
      get:
        (_, method) =>
        async (...args) => {
          const strikes =
            fault === "kill in the store" &&
            method !== "get" &&
            method !== "keys" &&
            storeWrites++ === at * 2;
          if (strikes && !isAfterEffect) kill();
          if (life.isKilled) return never();
          const result = await collection[method](...args);
          if (strikes) kill();
          return result;
        },
    });
  const store = {
    collection: (name, options) =>
      name === "types"
        ? world.store.collection(name, options)
        : guarded(world.store.collection(name, options)),
    async lock(name) {
      if (life.isKilled) return never();
      return locks[locks.push(await world.store.lock(name)) - 1];
    },
  };
  const servers = { a: connect("a"), b: connect("b") };
  return { life, client: new McpScriptClient({ ...world.engines, servers, store }) };
}

const countOf = (calls = [], outcome) =>
  calls.reduce(
    (sum, group) =>
      sum + (group.outcome === outcome && !group.tool.endsWith("get") ? group.count : 0),
    0,
  );

async function check({ blocks: first, attempts, delays }, engines, tally) {
  const world = { state: new State(), store: createMemoryStore(), delays, engines };
  let ops = 0;
  let blocks = first.map((chains) =>
    chains.map((chain) => chain.map((one) => ({ ...one, op: ++ops }))),
  );
  let runId;
  let isOrdinary = true;
  const expectTruth = (calls) => {
    expect(countOf(calls, "finished")).toBeLessThanOrEqual(world.state.applied.length);
    expect(countOf(calls, "finished") + countOf(calls, "unknown")).toBeGreaterThanOrEqual(
      world.state.applied.length,
    );
  };

  for (const [index, plan] of [...attempts, { ...attempts[0], fault: "none" }].entries()) {
    const { client, life } = startProcess(world, plan);
    // A host that got no answer either sends the same script again, or is told of the run and resumes it.
    const isUnanswered = index > 0 && runId === undefined;
    const isResent =
      isUnanswered && plan.isResent && world.sent === sourceOf(blocks) && plan.fault !== "throw";
    if (isUnanswered && !isResent) {
      const { interrupted } = await startProcess(world, {}).client.takeInterruptions();
      if (interrupted.length > 0) expectTruth(interrupted[0].calls);
      runId = interrupted[0]?.runId ?? world.knownId;
      if (runId === undefined) expect(world.state.applied).toEqual([]);
    }
    if (index > 0 && !isResent) blocks = edited(blocks, plan, ++ops);
    isOrdinary &&= index === 0 || isResent || plan.edit === "none";
    const code = sourceOf(blocks, plan.fault === "throw" ? plan.at : undefined);
    const resume = isResent ? world.knownId : runId;
    const answer = await client.executeScript({ code, resume, signal: life.cancel.signal });
    const { applied } = world.state;
    expect(applied, "no write is doubled").toEqual([...new Set(applied)]);
    world.sent = code;
    if (applied.length > 0) world.knownId = resume;
    if (/kill|lost/.test(plan.fault)) isOrdinary = false;

    if (life.cancel.signal.aborted) {
      // Killed while it cleared up, the run is as good as answered.
      if (life.isKilled && answer.ok) return tally("killed at the very end");
      runId = undefined;
      continue;
    }
    if (!answer.ok) {
      expectTruth(answer.calls);
      runId = applied.length > 0 ? answer.runId : undefined;
      world.knownId = runId;
      if (plan.fault !== "none") continue;
      expect(isOrdinary, `an ordinary repair takes one turn: ${answer.error.message}`).toBe(false);
      expect(["RESUME_DIVERGED", "OUTCOME_UNKNOWN"]).toContain(answer.error.code);
      return tally(answer.error.code);
    }

    const clean = await cleanRun(code);
    const leftOver = applied.filter((op) => !clean.state.applied.includes(op));
    if (leftOver.length > 0 || /did not come to/.test(`${answer.hints}`)) {
      // An edit has dropped a write that was made. That cannot be undone, but it must be said.
      expect(`${answer.hints}`).toMatch(/did not come to/);
      return tally("finished, naming writes that the edit dropped");
    }
    expect([answer.value, world.state.values]).toEqual([clean.value, clean.state.values]);
    return tally(index === 0 ? "clean at the first try" : "equal to a clean run");
  }
}

/** Gives how many cases ended in each way. */
export async function checkResumeModel(numRuns, seed) {
  const engines = { sandbox: createQuickJSSandbox(), transpiler: createTranspiler() };
  const endings = {};
  const tally = (ending) => {
    endings[ending] = (endings[ending] ?? 0) + 1;
  };
  try {
    await fc.assert(
      fc.asyncProperty(scenario, (one) => check(one, engines, tally)),
      { seed, numRuns, includeErrorInReport: true },
    );
  } finally {
    await Promise.all([engines.sandbox.close(), engines.transpiler.close()]);
  }
  return endings;
}
