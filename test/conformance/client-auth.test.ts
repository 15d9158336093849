// The MCP project's authorization scenarios, against our connections. Their runner needs Node 24.
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratchProject, sh } from "../shell.js";
import { installRunner } from "./runner.js";

const FIXTURES = new URL("../../packages/mcp-upstream/test/fixtures/", import.meta.url);
const REVISIONS = ["2025-03-26", "2025-11-25", "2026-07-28"];
/** Optional extensions that we do not have. */
const LEFT_OUT = {
  "auth/enterprise-managed-authorization": "it needs an ID token from a company's single sign-on",
  "auth/wif-jwt-bearer": "it needs a token from a workload's platform",
  "auth/dpop": "we send bearer tokens only",
  "auth/dpop-nonce": "we send bearer tokens only",
};

const folder = scratchProject();
await installRunner(folder);
const conformance = (args) =>
  sh(`"${folder}/node_modules/.bin/conformance" ${args} 2>&1`, fileURLToPath(FIXTURES));

const listed = [...(await conformance("list --client")).matchAll(/(auth\/\S+) \[(.*)\]/g)];
for (const [, scenario, applies] of listed) {
  if (scenario in LEFT_OUT) {
    test.skip(`${scenario}: ${LEFT_OUT[scenario]}`);
    continue;
  }
  const revisions = REVISIONS.filter((revision) => applies.includes(revision));
  const runs = revisions.map((revision) => `${scenario} --spec-version ${revision}`);
  test.concurrent.each(runs.length > 0 ? runs : [scenario])("%s", async (run) => {
    const command = "node conformance-client.mjs";
    const report = await conformance(`client --command "${command}" --scenario ${run}`);
    expect(report).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed, 0 warnings/);
  });
}
