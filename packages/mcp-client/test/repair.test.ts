import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { open, READ_ONLY, tempFolder, text } from "./world.js";

function mail() {
  let sent = 0;
  let attempts = 0;
  const hang = () => new Promise(() => {});
  return {
    mail: {
      send: { run: () => text({ receipt: ++sent, token: "s3cret-value" }) },
      slowSend: { run: () => sleep(100, text({ receipt: ++sent })) },
      flaky: { run: () => (++attempts === 1 ? { ...text("busy"), isError: true } : text("done")) },
      hang: { run: hang },
      peek: { ...READ_ONLY, run: () => (++attempts === 1 ? hang() : text("seen")) },
    },
  };
}

test("a failed run lists what finished, what failed and what is unknown, with shapes", async () => {
  const { run } = await open(mail());
  const code =
    "await sdk.mail.send({ to: 'a' }); await sdk.mail.flaky().catch(() => {}); await sdk.mail.hang({ to: 'b' })";
  const { error, calls } = await run(code, { limits: { timeoutMs: 600 } });
  expect(error.code).toBe("TIMEOUT");
  expect(calls).toEqual([
    {
      tool: "mail.send",
      outcome: "finished",
      count: 1,
      args: ['{"to":"a"}'],
      returns: "{receipt:number,token:string}",
    },
    { tool: "mail.flaky", outcome: "failed", count: 1, args: ["{}"] },
    { tool: "mail.hang", outcome: "unknown", count: 1, args: ['{"to":"b"}'] },
  ]);
});

test("an edited script reuses calls by tool, arguments and occurrence", async () => {
  const { run, calls } = await open(mail());
  const { runId } = await run(
    "await sdk.mail.send({ to: 'a', cc: 'b' }); await sdk.mail.send({ to: 'a', cc: 'b' }); null.x",
  );
  const code = `const receipts = [];
    for (const args of [{ cc: 'b', to: 'a' }, { to: 'a', cc: 'b' }, { to: 'new' }, { to: 'a', cc: 'b' }]) receipts.push((await sdk.mail.send(args)).receipt);
    return receipts`;
  expect(await run(code, { resume: runId })).toMatchObject({
    value: [1, 2, 3, 4],
    replayed: { "mail.send": 2 },
    runId,
  });
  expect(calls).toHaveLength(4);

  // The same id again, and without code: what the first resumption did is not repeated either.
  expect(await run(undefined, { resume: runId })).toMatchObject({
    value: [1, 2, 3, 4],
    replayed: { "mail.send": 4 },
  });
  expect(calls).toHaveLength(4);
});

test("a failed call is tried again, but not one whose retry succeeded", async () => {
  const first = await open(mail());
  const failed = await first.run("await sdk.mail.flaky()");
  expect((await first.run(undefined, { resume: failed.runId })).value).toBe("done");

  const second = await open(mail());
  const retry = "const result = await sdk.mail.flaky().catch(() => sdk.mail.flaky());";
  const { runId } = await second.run(`${retry} null.x`);
  expect((await second.run(`${retry} result`, { resume: runId })).value).toBe("done");
  expect(second.calls).toHaveLength(2);
});

test("a write whose outcome is unknown is never repeated, and a read is", async () => {
  const { run, calls } = await open(mail());
  const { runId } = await run("await Promise.all([sdk.mail.peek(), sdk.mail.hang()])", {
    limits: { timeoutMs: 600 },
  });
  for (let attempt = 0; attempt < 2; attempt++) {
    expect((await run("await sdk.mail.hang()", { resume: runId })).error.code).toBe(
      "OUTCOME_UNKNOWN",
    );
  }
  expect((await run("call_tool('mail', 'hang', {}).error.code", { resume: runId })).value).toBe(
    "OUTCOME_UNKNOWN",
  );
  expect((await run("sdk.mail.peek()", { resume: runId })).value).toBe("seen");
  expect(calls.map(([tool]) => tool)).toEqual(["peek", "hang", "peek"]);
});

test("a write in flight when the script throws is given time to finish", async () => {
  const { run } = await open(mail());
  const { calls } = await run("await Promise.all([sdk.mail.slowSend(), sdk.mail.flaky()])");
  expect(calls[0]).toMatchObject({ tool: "mail.slowSend", outcome: "finished" });
});

test("an unknown or expired id is an error, not a fresh run", async () => {
  const { run, calls } = await open(mail(), {
    journal: { lifeMs: 50, directory: tempFolder() },
  });
  const { runId } = await run("await sdk.mail.send(); null.x");
  await sleep(100);
  for (const resume of [runId, "guess", "../../x"]) {
    expect((await run("await sdk.mail.send()", { resume })).error.code).toBe("RUN_NOT_FOUND");
  }
  expect(calls).toHaveLength(1);
});

test("one run cannot be resumed twice at once", async () => {
  const { run, calls } = await open(mail());
  const { runId } = await run("await sdk.mail.send(); null.x");
  const both = await Promise.all(
    [1, 2].map(() => run("await sdk.mail.send(); await sdk.mail.slowSend()", { resume: runId })),
  );
  expect(both.map(({ ok }) => ok)).toEqual([true, false]);
  expect(calls).toHaveLength(2);
});

test("another process can resume from a file that is owner-only and unreadable without the id", async () => {
  const journal = { directory: tempFolder() };
  const { runId } = await (await open(mail(), { journal })).run(
    "await sdk.mail.send({ to: 'a' }); null.x",
  );
  const files = readdirSync(journal.directory, { recursive: true }).map((name) =>
    join(journal.directory, name),
  );
  const [file, ...others] = files.filter((path) => statSync(path).isFile());
  expect(others).toEqual([]);
  expect(file + readFileSync(file, "latin1")).not.toMatch(new RegExp(`s3cret|mail|${runId}`));
  if (process.platform !== "win32") expect(statSync(file).mode & 0o077).toBe(0);

  const other = await open(mail(), { journal });
  expect(
    (await other.run("(await sdk.mail.send({ to: 'a' })).token", { resume: runId })).value,
  ).toBe("s3cret-value");
  expect(other.calls).toEqual([]);
});

test("the journals in memory are bounded, and successes do not push out a failure", async () => {
  const { run } = await open(mail());
  const failed = await run("await sdk.mail.send(); null.x");
  const succeeded = await run("1");
  for (let i = 0; i < 200; i++) await run("1");
  expect((await run("2", { resume: succeeded.runId })).error.code).toBe("RUN_NOT_FOUND");
  expect((await run("2", { resume: failed.runId })).value).toBe(2);
});

test("a retry loop does not get past the refusal to repeat a write", async () => {
  const { run, calls } = await open(mail());
  const { runId } = await run("await sdk.mail.hang()", { limits: { timeoutMs: 600 } });
  const code =
    "const codes = []; for (let i = 0; i < 3; i++) await sdk.mail.hang().catch((e) => codes.push(e.code)); codes";
  const { value, hints } = await run(code, { resume: runId });
  expect(value).toEqual(Array(3).fill("OUTCOME_UNKNOWN"));
  expect(hints.join()).toMatch(/3 calls that it was not allowed to make/);
  expect(calls).toHaveLength(1);
});

test("of two processes that resume one run, one does, and the next starts from its record", async () => {
  const journal = { directory: tempFolder() };
  const [first, second] = await Promise.all([open(mail(), { journal }), open(mail(), { journal })]);
  const { runId } = await first.run("await sdk.mail.send(); null.x");
  const resume = ({ run }) =>
    run("await sdk.mail.send(); await sdk.mail.slowSend()", { resume: runId });
  const both = await Promise.all([first, second].map(resume));
  expect(both.map(({ error }) => error?.code).sort()).toEqual(["INVALID_REQUEST", undefined]);
  expect((await resume(first)).replayed).toEqual({ "mail.send": 1, "mail.slowSend": 1 });
  expect(first.calls.length + second.calls.length).toBe(2);
});
