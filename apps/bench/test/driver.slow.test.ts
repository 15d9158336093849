import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";

const DRIVER = join(import.meta.dirname, "../dist/evaluate.js");
const RECORDED = join(import.meta.dirname, "../evaluation");
const folder = mkdtempSync(join(tmpdir(), "evaluation-test-"));
afterAll(() => rmSync(folder, { recursive: true }));

function drive(args, input = "", transcripts = folder) {
  const options = { input, encoding: "utf8" };
  const run = spawnSync(process.execPath, [DRIVER, ...args, "--transcripts", transcripts], options);
  return (run.stdout + run.stderr).trim();
}
const review = (session, transcripts?) =>
  JSON.parse(
    drive(["review", ...session], "", transcripts)
      .split("\n")
      .at(-1),
  );
const transcriptOf = ([condition, task]) =>
  readFileSync(join(folder, condition, `${task}.json`), "utf8");

// The scripts here solve nothing, so that a solver cannot learn from them.
describe("the driver", () => {
  it("records a handle as a placeholder, and its replay finds a silent wrong answer", () => {
    const session = ["cold", "drained-queue"];
    const [, handle] = /"handle":"(\w+)"/.exec(drive(["start", ...session]));
    drive(["call", ...session, "mcp_search_tools"], '{"query": "tickets"}');
    const code = `const all = await readHandle("${handle}");\nreturn typeof all;`;
    expect(drive(["call", ...session, "execute_mcp_script"], code)).toContain('"value":"object"');
    expect(drive(["answer", ...session], "object")).toContain("not JSON");
    expect(drive(["answer", ...session], '"object"')).toBe("Recorded.");
    expect(drive(["start", ...session])).toContain("attempted already");
    expect(transcriptOf(session)).toContain("{{handle:0}}");
    expect(review(session)).toMatchObject({
      faults: ["wrong answer"],
      tries: 1,
      turns: 3,
      isSilentlyWrong: true,
      hasDrifted: false,
    });
  });

  it("stores no scratch path, and replays refusals without the checks", () => {
    const session = ["cold", "vendor-spend"];
    const [path] = /\S+\/\S+\.csv/.exec(drive(["start", ...session]));
    const script = (code) => drive(["call", ...session, "execute_mcp_script"], code);
    expect(script("return await sdk.files.nothing();")).toContain("CHECK_FAILED");
    script(`return typeof await sdk.files.get_file_info({ path: "${path}" });`);
    drive(["answer", ...session], "null");
    expect(transcriptOf(session)).toContain("{{scratch}}/files/");
    expect(transcriptOf(session)).not.toContain(tmpdir());
    expect(review(session)).toMatchObject({
      outcomes: ["CHECK_FAILED", "ok"],
      refusals: 1,
      wrongRefusals: 0,
      isSilentlyWrong: false,
    });
  });

  it("gives plain MCP the same task, in turns of several calls and pages", () => {
    const [ours, plain] = ["cold", "plain"].map((condition) => [condition, "top-debtors"]);
    const [ourTask, plainTask] = [ours, plain].map(
      (session) => drive(["start", ...session]).split("# Task")[1],
    );
    expect(plainTask).toBe(ourTask);
    expect(ourTask).not.toMatch(/\b(few|tries|turns|tokens)\b/);
    drive(["answer", ...ours], "null");
    const calls = [{ tool: "billing__listInvoices" }, { tool: "billing__nothing" }];
    expect(drive(["call", ...plain], JSON.stringify(calls))).toMatch(/^\[1\] .*more characters/s);
    expect(drive(["more", ...plain])).toContain("amountUsd");
    drive(["answer", ...plain], "[]");
    const verdict = review(plain);
    expect(verdict).toMatchObject({ faults: ["wrong answer"], turns: 2, hasDrifted: false });
    expect(verdict.billedTokens).toBeGreaterThan(50_000);
  });

  it("shows both sides a server's instructions, and only its enabled tools", () => {
    for (const condition of ["cold", "plain"]) {
      const briefing = drive(["start", condition, "weather"]);
      drive(["answer", condition, "weather"], "null");
      expect(briefing).toContain("Everything Server");
      expect(briefing).not.toMatch(/__get-env|getEnv|get_env/);
    }
  });

  it("has no plain session for a task that begins with a script", () => {
    expect(drive(["start", "plain", "half-sent"])).toBe(
      "The conditions of half-sent are cold, learned.",
    );
  });

  it.each(["cold", "plain"])("replays a model's %s transcript as it was recorded", (condition) => {
    const verdict = review([condition, "top-debtors"], RECORDED);
    expect(verdict).toMatchObject({ faults: [], hasDrifted: false });
  });
});
