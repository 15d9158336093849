import { BoundedParser } from "@x/bounded-parser";
import type { Program } from "acorn";

/** About 60 levels of brackets. */
const MAX_DEPTH = 200;
const OPTIONS = {
  ecmaVersion: "latest",
  allowReturnOutsideFunction: true,
  allowAwaitOutsideFunction: true,
} as const;

export function parseScript(code: string): Program {
  return new BoundedParser(OPTIONS, code, MAX_DEPTH).parse();
}
