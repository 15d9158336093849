import assert from "node:assert/strict";
import {
  formatMs,
  formatRatio,
  percentile,
  printTable,
  printTarget,
  timeSideBySide,
} from "../harness/index.js";
import { timeFirstList } from "../product/first-list.js";
import { BARE_SERVER, BIN, DEMO_SERVERS, Installation, runNode } from "../product/installation.js";

export async function run(): Promise<void> {
  const app = new Installation(DEMO_SERVERS);
  const whole = await timeSideBySide(
    {
      "node -e 1": async () => (await runNode(["-e", "1"], app.env)) || 1,
      "code exec --code 1": () => app.cli("1"),
      "code exec, one call to a server": () =>
        app.cli("(await sdk.crm.listCustomers()).length / 500"),
    },
    { check: (answer) => assert.equal(answer, 1), warmup: 2, rounds: 21 },
  );
  const node = whole["node -e 1"].median;
  printTable(
    ["Whole process", "Median", "p95", "Median ÷ node"],
    Object.entries(whole).map(([name, { median, p95 }]) => [
      name,
      formatMs(median),
      formatMs(p95),
      formatRatio(median / node),
    ]),
  );
  printTarget(
    "code exec against node",
    whole["code exec --code 1"].median / node,
    { atMost: 4 },
    "x",
  );

  const [bare, ours, first] = [[], [], []] as [number[], number[], number[]];
  await timeFirstList([BIN, "serve"], app.env);
  for (let round = 0; round < 15; round++) {
    const fresh = new Installation(DEMO_SERVERS);
    bare.push(await timeFirstList([BARE_SERVER], app.env));
    ours.push(await timeFirstList([BIN, "serve"], app.env));
    first.push(await timeFirstList([BIN, "serve"], fresh.env));
    await fresh.close();
  }
  const rows = {
    "A bare SDK server": bare,
    serve: ours,
    "serve, the very first time: it waits for its servers": first,
  };
  printTable(
    ["To the first tools/list", "Median", "p95"],
    Object.entries(rows).map(([name, samples]) => [
      name,
      formatMs(percentile(samples, 50)),
      formatMs(percentile(samples, 95)),
    ]),
  );
  printTarget(
    "serve against a bare server",
    percentile(ours, 50) / percentile(bare, 50),
    { atMost: 1.5 },
    "x",
  );
  await app.close();
}
