import { createRequire } from "node:module";

type Tokenizer = typeof import("gpt-tokenizer/encoding/o200k_base");

// The vocabulary is large, so suites that count nothing must not carry it on their heap.
let tokenizer: Tokenizer | undefined;

/** Tokens in o200k_base. A special token's spelling counts as ordinary text. */
export function countTokens(text: string): number {
  tokenizer ??= createRequire(import.meta.url)("gpt-tokenizer/encoding/o200k_base") as Tokenizer;
  return tokenizer.countTokens(text, { disallowedSpecial: new Set() });
}
