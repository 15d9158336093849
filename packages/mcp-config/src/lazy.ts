import { createRequire } from "node:module";

interface Libraries {
  dotenv: typeof import("dotenv");
  "fastest-levenshtein": typeof import("fastest-levenshtein");
  "jsonc-parser": typeof import("jsonc-parser");
  "smol-toml": typeof import("smol-toml");
}

/** Loads on first use, and synchronously: a correct file in plain JSON needs none of these. */
export function library<Name extends keyof Libraries>(name: Name): Libraries[Name] {
  return createRequire(import.meta.url)(name);
}
