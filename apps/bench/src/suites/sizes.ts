import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import {
  formatMs,
  formatRatio,
  printTable,
  printTarget,
  timeSideBySide,
} from "../harness/index.js";
import { Installation, loadServer, memoryOf } from "../product/installation.js";

const ROW_BYTES = 105;

export async function run(): Promise<void> {
  const rows = [];
  for (const megabytes of [0.3, 3, 30]) {
    const count = Math.round((megabytes * 2 ** 20) / ROW_BYTES);
    const code = `(await sdk.load.rows({ count: ${count} })).filter((row) => row.active).length`;
    const check = (answer: unknown) => assert.equal(answer, Math.ceil(count / 7));
    const app = new Installation({ load: loadServer() });
    const stdio = await app.stdio();
    await sleep(1500);
    const idle = memoryOf(stdio.pid).now;
    check(await stdio.run(code));
    const grown = memoryOf(stdio.pid).peak - idle;

    const http = await app.http();
    const ways = {
      stdio: () => stdio.run(code),
      rest: () => http.rest(code),
      cli: () => app.cli(code),
    };
    const times = await timeSideBySide(ways, { check, warmup: 2, rounds: 7 });
    rows.push({ megabytes, times, grown, peak: memoryOf(stdio.pid).peak });
    await app.close();
  }
  console.log("Filtering one tool result. Memory is that of `serve` over stdio.\n");
  printTable(
    [
      "Result",
      "MCP over stdio",
      "Per MB",
      "REST",
      "Command line",
      "Peak above idle, one run",
      "÷ result",
      "Peak, ten runs",
    ],
    rows.map(({ megabytes, times: { stdio, rest, cli }, grown, peak }) => [
      `${megabytes} MB`,
      formatMs(stdio.median),
      formatMs(stdio.median / megabytes),
      formatMs(rest.median),
      formatMs(cli.median),
      `${grown} MB`,
      formatRatio(grown / megabytes),
      `${peak} MB`,
    ]),
  );
  const [, middle, large] = rows.map(({ megabytes, times, grown }) => ({
    perMb: times.stdio.median / megabytes,
    factor: grown / megabytes,
  }));
  printTarget(
    "time per MB at 30 MB against 3 MB",
    (large?.perMb ?? 0) / (middle?.perMb ?? 0),
    { atMost: 1.5 },
    "x",
  );
  for (const { megabytes, grown } of rows)
    printTarget(
      `peak memory against a result of ${megabytes} MB`,
      grown / megabytes,
      { atMost: 10 },
      "x",
    );
}
