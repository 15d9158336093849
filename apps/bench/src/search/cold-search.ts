import { execFileSync } from "node:child_process";

const PROGRAM = `
const servers = await (await import("node:stream/consumers")).json(process.stdin);
const start = performance.now();
const { createToolIndex } = await import(process.argv[1]);
if (createToolIndex(servers).search(process.argv[2]).length === 0) throw new Error("No hits");
console.log(performance.now() - start);
`;

/** Milliseconds to import, index and search once in a new process, as a CLI does. */
export function timeColdSearch(servers: object, query: string): number {
  const library = import.meta.resolve("@x/tool-search");
  const args = ["--input-type=module", "--eval", PROGRAM, library, query];
  const input = JSON.stringify(servers);
  return Number(execFileSync(process.execPath, args, { input, encoding: "utf8" }));
}
