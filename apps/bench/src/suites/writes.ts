import assert from "node:assert/strict";
import { formatMs, printTable, timeSideBySide } from "../harness/index.js";
import { Installation, loadServer } from "../product/installation.js";

/** The server does the same for both tools. Only `put` is not marked read-only. */
const script = (tool: string, calls: number) =>
  `let n = 0; while (n < ${calls}) n = (await sdk.load.${tool}({ n: n + 1 })).n; return n`;

export async function run(): Promise<void> {
  const app = new Installation({ load: loadServer() });
  const [stdio, http] = [await app.stdio(), await app.http()];
  const ways = { "MCP over stdio": stdio.run, REST: http.rest };
  const rows = [];
  for (const [way, send] of Object.entries(ways)) {
    for (const calls of [1, 100, 1000]) {
      const { reads, writes } = await timeSideBySide(
        { reads: () => send(script("echo", calls)), writes: () => send(script("put", calls)) },
        { check: (answer) => assert.equal(answer, calls), warmup: 3, rounds: calls > 100 ? 5 : 30 },
      );
      const extra = (writes.median - reads.median) / calls;
      rows.push([way, calls, formatMs(reads.median), formatMs(writes.median), formatMs(extra)]);
    }
  }
  await app.close();
  console.log(
    "Calls one after another. A write is flushed to the state folder's disk before it is sent.\n",
  );
  printTable(["Interface", "Calls", "As reads", "As writes", "Cost of each write"], rows);
}
