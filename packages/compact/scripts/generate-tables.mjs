// Rewrites src/token-tables.ts from the o200k_base vocabulary: node scripts/generate-tables.mjs
import { writeFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import { countTokens, decode } from "gpt-tokenizer/encoding/o200k_base";

// Tokens are numbered by frequency, so the first ones spell the commonest words.
const COMMON_TOKENS = 12_000;

const characters = new Uint8Array(0x20000);
for (let code = 0x80; code < characters.length; code++) {
  characters[code] = countTokens(String.fromCodePoint(code));
}

const triples = new Uint8Array(1 << 15);
const pairs = new Uint8Array(1 << 14);
for (let token = 0; token < COMMON_TOKENS; token++) {
  const text = decode([token]);
  for (const [word] of text.matchAll(/[A-Za-z][a-z]+/g)) {
    // Zero stands for the start of the word.
    let triple = 0;
    for (const letter of word) {
      triple = ((triple << 5) | (letter.charCodeAt(0) & 31)) & 0x7fff;
      triples[triple] = 1;
    }
  }
  for (const [marks] of text.matchAll(/[!-/:-@[-`{-~]{2,}/g)) {
    for (let i = 1; i < marks.length; i++) {
      pairs[(marks.charCodeAt(i - 1) << 7) | marks.charCodeAt(i)] = 1;
    }
  }
}

const table = (comment, name, bytes) =>
  `\n/** ${comment} */\nexport const ${name} =\n  "${deflateRawSync(bytes, { level: 9 }).toString("base64")}";\n`;

writeFileSync(
  new URL("../src/token-tables.ts", import.meta.url),
  [
    "// Written by scripts/generate-tables.mjs. Each table is one byte an entry, deflated, in base64.\n",
    table("Tokens in each code point below U+20000, taken alone.", "CHARACTER_TOKENS", characters),
    table("Whether three letters, five bits each, occur in a common token.", "TRIPLES", triples),
    table("Whether two ASCII marks, seven bits each, occur in a common token.", "PAIRS", pairs),
  ].join(""),
);
