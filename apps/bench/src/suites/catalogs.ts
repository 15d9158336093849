import assert from "node:assert/strict";
import { formatMs, percentile, printTable, printTarget, timeSideBySide } from "../harness/index.js";
import { timeFirstList } from "../product/first-list.js";
import { BIN, callForText, Installation, loadServer } from "../product/installation.js";

const SIZES = [50, 500, 5000];

export async function run(): Promise<void> {
  const apps = SIZES.map((size) => new Installation({ load: loadServer(size - 3) }));
  const served = [];
  for (const app of apps) served.push(await app.stdio());
  const search = (client: Parameters<typeof callForText>[0]) =>
    callForText(client, "mcp_search_tools", { query: "archive a ticket" });

  let serial = 0;
  const runs = await timeSideBySide(
    Object.fromEntries(
      served.map(({ run }, i) => [i, () => run(`(await sdk.load.echo({ n: ${++serial} })).n > 0`)]),
    ),
    {
      check: (answer) => assert.equal(answer, true),
      warmup: 3,
      rounds: 10,
      runsPerRound: 30,
      leadInMs: 50,
    },
  );
  const firstSearches = [];
  for (const { client } of served) {
    const start = performance.now();
    await search(client);
    firstSearches.push(performance.now() - start);
  }
  const searches = await timeSideBySide(
    Object.fromEntries(served.map(({ client }, i) => [i, () => search(client)])),
    {
      check: (answer) => assert.match(answer, /archive_ticket/),
    },
  );
  const starts = [];
  for (const app of apps) {
    const samples = [];
    for (let round = 0; round < 7; round++)
      samples.push(await timeFirstList([BIN, "serve"], app.env));
    starts.push(percentile(samples, 50));
  }

  const columns = [
    SIZES.map((_, i) => runs[i]?.median ?? 0),
    starts,
    firstSearches,
    SIZES.map((_, i) => searches[i]?.median ?? 0),
  ];
  console.log(
    "Through `serve` over stdio, with all tools on one server. Medians, but for the first search.\n",
  );
  printTable(
    [
      "Tools",
      "A script with one call",
      "To the first tools/list",
      "First search",
      "Later searches",
    ],
    SIZES.map((size, i) => [
      size.toLocaleString("en-US"),
      ...columns.map((column) => formatMs(column[i] ?? 0)),
    ]),
  );
  const growth = (column: number) => (columns[column]?.[2] ?? 0) / (columns[column]?.[0] ?? 0);
  printTarget("a run at 5,000 tools against 50", growth(0), { atMost: 1.2 }, "x");
  printTarget("start-up at 5,000 tools against 50", growth(1), { atMost: 100 }, "x");
  printTarget("search at 5,000 tools against 50", growth(3), { atMost: 100 }, "x");
  await Promise.all(apps.map((app) => app.close()));
}
