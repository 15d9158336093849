import { execFileSync } from "node:child_process";
import type { Docs } from "@x/schema-to-dts";
import type { Catalog } from "./losses.js";

const PROGRAM = `
const { toolsToDts } = await import(process.argv[1]);
const catalog = await (await import("node:stream/consumers")).json(process.stdin);
const start = performance.now();
toolsToDts(catalog, { docs: process.argv[2] });
console.log(performance.now() - start);
`;

/** Milliseconds that the first call takes in a new process, before anything is compiled. */
export function timeFirstCall(catalog: Catalog, docs: Docs): number {
  const args = [
    "--input-type=module",
    "--eval",
    PROGRAM,
    import.meta.resolve("@x/schema-to-dts"),
    docs,
  ];
  return Number(
    execFileSync(process.execPath, args, { input: JSON.stringify(catalog), encoding: "utf8" }),
  );
}
