// Three replicas that share nothing but a database. Each request goes to the next one.
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { signIn } from "../../apps/mcp-script/test/inspector-page.js";
import { KEY, node, resultOf } from "../../apps/mcp-script/test/site.js";
import { startBalancer, startReplicas } from "./replicas.js";
import { SOON, useCluster } from "./stores.js";

const DESK = join(import.meta.dirname, "fixtures/desk.mjs");
const MODERN = "2026-07-28";
const BLUE = { action: "accept", content: { colour: "blue" } };
const ERAS = [
  { era: "2025-11-25", isModern: false },
  { era: MODERN, isModern: true },
];

/** Every kind of path in it means something else on each replica. */
const configOf = ({ lab }) => ({
  mcpServers: {
    lab: {
      ...lab,
      args: [...lab.args, "~/data", "./lab.db", `\${workspaceFolder}`],
      env: { ...lab.env, CACHE: `\${HOME}/cache` },
      cwd: ".",
    },
    desk: { ...node(DESK), env: lab.env },
  },
});

const { cluster } = useCluster();
let team;
let site;
let balancer;
let keys;
/** While it is set, every request goes there. */
let pinned;

beforeAll(async () => {
  team = await startReplicas(cluster.url, { count: 3, configOf });
  ({ site } = team);
  balancer = await startBalancer(team.replicas, () => pinned);
  const made = [["user-1"], ["user-2"], ["user-1", "--approver"], ["user-2", "--approver"]];
  const [own, other, approver, otherApprover] = await Promise.all(
    made.map((args) => team.createKey(...args)),
  );
  keys = { own, other, approver, otherApprover };
}, 120_000);
afterAll(async () => {
  balancer.close();
  await team.close();
}, 60_000);

const live = () => team.replicas.filter(({ child }) => !child.killed);
const countOf = (call) => site.calls().filter((one) => one === call).length;

async function host(way = {}) {
  const made = await site.host({ url: balancer.url, key: keys.own, ...way });
  onTestFinished(() => made.client.close());
  return made;
}

async function on(replica, work) {
  pinned = replica;
  try {
    return await work();
  } finally {
    pinned = undefined;
  }
}

async function onEach(work, replicas = live()) {
  const results = [];
  for (const replica of replicas) results.push(await on(replica, work));
  return results;
}

const exec = async (replica, body, key = keys.own) =>
  (await replica.exec(body, { headers: { "x-api-key": key } })).body;

const pageOn = (replica, key) =>
  signIn(
    {
      send: (path, given, { body, ...init } = {}) =>
        replica.send(path, {
          ...(body && { method: "POST", body: JSON.stringify(body) }),
          ...init,
          headers: { "x-api-key": given },
        }),
    },
    key,
  );

const post = (replica, key, headers, message, method = "POST") =>
  replica.send("/mcp", {
    method,
    headers: {
      "x-api-key": key,
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
      ...headers,
    },
    body: message && JSON.stringify({ jsonrpc: "2.0", ...message }),
  });

/** One round of a script on 2026-07-28, for a host that can show forms. */
async function round(replica, key, code, more = {}) {
  const name = "execute_mcp_script";
  const headers = { "mcp-protocol-version": MODERN, "mcp-method": "tools/call", "mcp-name": name };
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": MODERN,
    "io.modelcontextprotocol/clientInfo": { name: "host", version: "1" },
    "io.modelcontextprotocol/clientCapabilities": { elicitation: { form: {} } },
  };
  const params = { name, arguments: { code }, _meta, ...more };
  const body = await (
    await post(replica, key, headers, { id: 1, method: "tools/call", params })
  ).text();
  return JSON.parse(body.match(/\{.*\}/g).at(-1));
}

function answerTo({ result }) {
  const { requestState, inputRequests } = result;
  expect(inputRequests, JSON.stringify(result)).toBeDefined();
  return { requestState, inputResponses: { [Object.keys(inputRequests)[0]]: BLUE } };
}

describe.each(ERAS)("on $era", ({ isModern }) => {
  test("handles and stored values are on every replica, for their owner only", async () => {
    const [own, other] = [await host({ isModern }), await host({ isModern, key: keys.other })];
    await own.script(`await store("era", ${isModern})`);
    const { handle } = (await own.script("sdk.lab.big({ rows: 2000 })")).truncated;
    const read = `(await readHandle("${handle}")).length`;
    await onEach(async () => {
      expect(await own.script(`[await load("era"), ${read}]`)).toMatchObject({
        value: [isModern, 2000],
      });
      for (const code of ['await load("era")', read])
        expect(await other.script(code)).toMatchObject({ ok: false });
    });
  });

  test("a failed run resumes on every replica, for its owner only, and writes once", async () => {
    const [own, other] = [await host({ isModern }), await host({ isModern, key: keys.other })];
    const before = countOf("count");
    const { runId: resume } = await own.script("await sdk.lab.count(); throw new Error('typo')");
    const code = "await sdk.lab.count(); await sdk.lab.echo({ value: 1 })";
    await onEach(async () => {
      expect((await other.script(code, { resume })).error.code).toBe("RUN_NOT_FOUND");
      expect(await own.script(code, { resume })).toMatchObject({ replayed: { "lab.count": 1 } });
    });
    expect(countOf("count")).toBe(before + 1);
  });

  test("the answers to questions reach the replica that asked", async () => {
    const { script } = await host({ isModern, onElicit: () => BLUE });
    const before = countOf("count");
    const code =
      "await sdk.lab.count(); const all = []; for (const _ of [1, 2, 3]) all.push(await sdk.lab.ask()); all";
    expect((await script(code)).value).toEqual([BLUE, BLUE, BLUE]);
    expect(countOf("count")).toBe(before + 1);
  });

  test("a script whose answer has arrived runs anew when it is sent again", async () => {
    const { script } = await host({ isModern, onElicit: () => BLUE });
    const before = countOf("count");
    const run = () => script("await sdk.lab.ask(); await sdk.lab.count()");
    await on(live()[0], () => run().then(run));
    await run().then(run);
    expect(countOf("count")).toBe(before + 4);
  });

  test("a sample reaches the replica that asked", async () => {
    const content = { type: "text", text: "blue" };
    const { script } = await host({
      isModern,
      capabilities: { sampling: {} },
      handlers: { "sampling/createMessage": () => ({ role: "assistant", model: "m", content }) },
    });
    expect((await script("[await sdk.desk.sample(), await sdk.desk.sample()]")).value).toEqual([
      "blue",
      "blue",
    ]);
  });

  test.each(["", "await sdk.lab.ask();"])(
    "a cancellation reaches the server: %s",
    async (first) => {
      const { call } = await host({ isModern, onElicit: () => BLUE });
      const [waits, cancelled] = [countOf("wait"), countOf("cancelled")];
      const cancel = new AbortController();
      const code = `${first} await sdk.lab.wait({ ms: 100000 }) // ${isModern}`;
      const progress = [];
      const options = { signal: cancel.signal, onprogress: (one) => progress.push(one) };
      const calling = call("execute_mcp_script", { code }, options).catch(() => "cancelled");
      await expect.poll(() => countOf("wait"), SOON).toBe(waits + 1);
      await expect.poll(() => JSON.stringify(progress), SOON).toContain("halfway");
      cancel.abort();
      expect(await calling).toBe("cancelled");
      await expect.poll(() => countOf("cancelled"), SOON).toBe(cancelled + 1);
    },
  );

  test("a host that gives up, and sends the script again at once, gets one write", async () => {
    const { call, script } = await host({ isModern });
    const [counts, holds] = [countOf("count"), countOf("hold")];
    const gate = `gate-${isModern}`;
    const until = JSON.stringify(join(site.folder, gate));
    const code = `await sdk.lab.count(); await sdk.desk.hold({ until: ${until} })`;
    const giveUp = new AbortController();
    const first = call("execute_mcp_script", { code }, { signal: giveUp.signal }).catch(() => {});
    await expect.poll(() => countOf("hold"), SOON).toBe(holds + 1);
    giveUp.abort();
    await first;
    const again = script(code);
    await expect.poll(() => countOf("hold"), SOON).toBe(holds + 2);
    site.write(gate, "");
    expect(await again).toMatchObject({ value: "released", replayed: { "lab.count": 1 } });
    expect(countOf("count")).toBe(counts + 1);
  });

  test("a host hears of changes that another replica's server announces", async () => {
    const [first, second, third] = live();
    const uri = isModern ? "desk://new" : "desk://old";
    const heard = [];
    const overheard = [];
    const listen = async (key, list) => {
      const handlers = {
        "notifications/resources/updated": (params) => list.push(params.uri),
        "notifications/prompts/list_changed": () => list.push("prompts"),
      };
      const made = await host({ isModern, key, handlers });
      if (isModern)
        await made.client.listen({ promptsListChanged: true, resourceSubscriptions: [uri] });
      // By its answer, the stream has been asked for.
      await made.client.listTools();
      return made;
    };
    const own = await on(first, () => listen(keys.own, heard));
    const other = await on(first, () => listen(keys.other, overheard));
    if (!isModern)
      for (const { client } of [own, other])
        await on(second, () => client.subscribeResource({ uri }));
    const edit = `await sdk.desk.edit({ uri: "${uri}" })`;
    // Another connection, so that the third replica has never seen the one that listens.
    const editor = await on(third, () => host({ isModern }));
    const hasHeard = (code, news) => async () =>
      (await on(third, () => editor.script(code))) && heard.includes(news);
    await expect.poll(hasHeard(edit, uri), SOON).toBe(true);
    heard.length = overheard.length = 0;
    await expect.poll(hasHeard("await sdk.desk.publish()", "prompts"), SOON).toBe(true);
    expect(overheard).toEqual([]);
  });
});

describe("a session", () => {
  const ping = (replica, key, id) =>
    post(replica, key, { "mcp-session-id": id }, { id: "p", method: "ping" }).then(
      async (response) => (await response.text()) && response.status,
    );

  test("is its owner's on every replica, until DELETE ends it on all", async () => {
    const { transport } = (await host()).client;
    const id = transport.sessionId;
    const statuses = (key) => Promise.all(live().map((replica) => ping(replica, key, id)));
    expect(await statuses(keys.own)).toEqual([200, 200, 200]);
    expect(await statuses(keys.other)).toEqual([404, 404, 404]);
    for (const method of ["GET", "DELETE"])
      for (const replica of live()) {
        const response = await post(
          replica,
          keys.other,
          { "mcp-session-id": id },
          undefined,
          method,
        );
        expect(response.status).toBe(404);
      }
    expect(await statuses(keys.own)).toEqual([200, 200, 200]);
    await transport.terminateSession();
    expect(await statuses(keys.own)).toEqual([404, 404, 404]);
  });

  test("has its log level everywhere, and gets a log message from outside a call", async () => {
    const logs = [];
    const handlers = { "notifications/message": ({ data }) => logs.push(data) };
    const [first, second] = live();
    const { client, script } = await on(first, async () => {
      const made = await host({ handlers });
      await made.client.listTools();
      return made;
    });
    await on(second, () => client.setLoggingLevel("warning"));
    await onEach(() => script("await sdk.desk.log()"));
    expect(logs).toEqual(["error", "error", "error"]);
    await on(second, () => script("await sdk.desk.log({ laterMs: 1000 })"));
    await expect.poll(() => logs, SOON).toContain("later");
  });

  test("keeps an approval for the connection, which no other session has", async () => {
    const asked = [];
    const onElicit = ({ requestedSchema }) => {
      const [field] = Object.keys(requestedSchema.properties);
      asked.push(field);
      return { action: "accept", content: { [field]: "connection" } };
    };
    const drop = "await sdk.lab.drop({ table: 'a' })";
    const { script, client } = await host({ onElicit });
    await onEach(() => client.ping(), live().slice(0, 2));
    for (const answer of await onEach(() => script(drop))) expect(answer.ok).toBe(true);
    expect(asked).toHaveLength(1);
    await (await host({ onElicit })).script(drop);
    expect(asked).toHaveLength(2);
  });

  test("is told once that a stdio server's state lasts for one script", async () => {
    const { client, call } = await host();
    const code = "await sdk.desk.recall()";
    const answers = await onEach(() => call("execute_mcp_script", { code }));
    const said = JSON.stringify([client.getInstructions(), answers]);
    expect(said.match(/desk: in-memory state lasts for one script only/g)).toHaveLength(1);
  });
});

test("a parked call takes one answer, from its owner, through any replica", async () => {
  const [first, second, third] = live();
  const code = "[await sdk.lab.ask(), (await sdk.lab.echo({ value: 'x'.repeat(9) })).value]";
  // For some seconds after a cancellation, a question could be the cancelled call's.
  const answer = await vi.waitFor(async () => answerTo(await round(first, keys.own, code)), SOON);
  const refusal = { error: { data: { reason: "invalid_request_state" } } };
  for (const replica of live())
    expect(await round(replica, keys.other, code, answer)).toMatchObject(refusal);
  const both = await Promise.all([second, third].map((one) => round(one, keys.own, code, answer)));
  expect(resultOf(both.find(({ result }) => result).result).value).toEqual([BLUE, "xxxxxxxxx"]);
  expect(both.find(({ error }) => error)).toMatchObject(refusal);
});

test("a resume that goes on from replayed writes says that the server may have lost them", async () => {
  const [first, second] = live();
  const keep = "await sdk.desk.keep({ value: 'page' });";
  const { runId: resume } = await exec(first, { code: `${keep} throw new Error('typo')` });
  const answer = await exec(second, { code: `${keep} await sdk.desk.recall()`, resume });
  expect(answer.result).toEqual({ kept: null });
  expect(`${answer.hints}`).toContain('"desk" may have been restarted since the replayed writes');
});

test("tool lists and types that one replica has learned serve the others", async () => {
  const [first, ...others] = live();
  await exec(first, { code: "await sdk.lab.invoices()" });
  const key = await team.createKey("user-3");
  const started = site.pids().length;
  for (const replica of others) {
    const page = await pageOn(replica, key);
    await expect.poll(() => page.get("/declarations"), SOON).toMatch(/amountUsd:number/);
  }
  expect(site.pids()).toHaveLength(started);
});

test("the inspector of one replica answers a run that waits on another, for its owner only", async () => {
  const [first, second, third] = live();
  const page = await pageOn(second, keys.approver);
  const otherPage = await pageOn(third, keys.otherApprover);
  const leave = await page.watch();
  // The first replica learns a moment later that somebody is there. Until then a run does not wait.
  const runAndAnswer = async () => {
    const running = exec(first, { code: "await sdk.lab.drop({ table: 'b' })" });
    const { id } = await page.nextQuestion();
    expect((await otherPage.answer(id, true)).status).toBe(404);
    await page.answer(id, true);
    return running;
  };
  await expect.poll(runAndAnswer, SOON).toMatchObject({ result: "dropped b" });
  leave();
});

test("approve answers from another machine, and always holds on every replica for that person", async () => {
  const key = await team.createKey("user-4");
  const code = "await sdk.lab.drop({ table: 'c' })";
  const { runId } = await exec(live()[0], { code }, key);
  expect(await site.cli(["approve", runId, "--yes", "--for", "always"])).toMatchObject({ code: 0 });
  for (const replica of live()) {
    expect(await exec(replica, { code }, key)).toMatchObject({ ok: true });
    expect(await exec(replica, { code }, keys.other)).toMatchObject({ ok: false });
  }
});

test("a server whose folder or arguments are written otherwise is another server", async () => {
  const { runId: resume } = await exec(live()[0], { code: "await sdk.lab.count(); null.x" }, KEY);
  const resumeWith = async (change) => {
    const { lab } = configOf(site).mcpServers;
    site.configure({ mcpServers: { lab: { ...lab, ...change } } });
    const args = ["code", "exec", "--code", "await sdk.lab.count()", "--resume", resume];
    return (await site.cli(args)).json();
  };
  for (const change of [{ cwd: ".." }, { baseDir: "/" }, { args: site.lab.args }])
    expect((await resumeWith(change)).error.code).toBe("RESUME_DIVERGED");
  expect(await resumeWith({})).toMatchObject({ replayed: { "lab.count": 1 } });
  site.configure(configOf(site));
});

test("a REST run stops when its caller hangs up", async () => {
  const [waits, cancelled] = [countOf("wait"), countOf("cancelled")];
  const leaving = new AbortController();
  const init = { method: "POST", headers: { "x-api-key": keys.own }, signal: leaving.signal };
  const body = JSON.stringify({ code: "await sdk.lab.wait({ ms: 100000 })" });
  fetch(`${balancer.url}/api/v1/code/exec`, { ...init, body }).catch(() => {});
  await expect.poll(() => countOf("wait"), SOON).toBe(waits + 1);
  leaving.abort();
  await expect.poll(() => countOf("cancelled"), SOON).toBe(cancelled + 1);
});

test("when a replica is killed, its session lives on, and its calls say how to resume and write once", async () => {
  const [doomed, survivor] = live();
  const gate = join(site.folder, "gate");
  const [counts, holds] = [countOf("count"), countOf("hold")];
  const held = `await sdk.lab.count(); await sdk.desk.hold({ until: ${JSON.stringify(gate)} })`;
  const asking = "await sdk.lab.count(); await sdk.lab.ask()";
  const { script, cut, answer } = await on(doomed, async () => {
    const made = await host();
    const answer = answerTo(await round(doomed, keys.other, asking));
    const cut = made.script(held).catch((error) => error.message);
    await expect.poll(() => countOf("hold"), SOON).toBe(holds + 1);
    return { ...made, cut, answer };
  });
  // This one runs on the survivor, and only its answer goes through the replica that dies.
  const thirdKey = await team.createKey("user-5");
  const relayed = `await sdk.lab.ask(); ${held}; await sdk.lab.count()`;
  const forwarded = answerTo(await round(survivor, thirdKey, relayed));
  round(doomed, thirdKey, relayed, forwarded).catch(() => {});
  await expect.poll(() => countOf("hold"), SOON).toBe(holds + 2);
  await doomed.kill();
  site.write("gate", "");

  const howToResume = /its replica stopped.*Make the same call again/;
  expect(await cut).toMatch(howToResume);
  const [resumed, lost, again] = await Promise.all([
    script(held),
    round(survivor, keys.other, asking, answer),
    round(survivor, thirdKey, relayed),
  ]);
  expect(resumed).toMatchObject({ value: "released", replayed: { "lab.count": 1 } });
  expect(lost.error.message).toMatch(howToResume);
  expect(resultOf(again.result)).toMatchObject({ ok: true, replayed: { "lab.ask": 1 } });
  // Its question was open, so that call may have taken effect. It is reported, and not made again.
  const asks = countOf("ask");
  expect(resultOf((await round(survivor, keys.other, asking)).result)).toMatchObject({
    error: { cause: { code: "OUTCOME_UNKNOWN" } },
    replayed: { "lab.count": 1 },
  });
  expect([countOf("count"), countOf("ask")]).toEqual([counts + 4, asks]);
  expect(await onEach(() => script("1"))).toMatchObject([{ value: 1 }, { value: 1 }]);
}, 90_000);
