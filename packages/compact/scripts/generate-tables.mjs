// Rewrites src/tokens/token-tables.ts from the o200k_base vocabulary: node scripts/generate-tables.mjs
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";
import { countTokens, decode } from "gpt-tokenizer/encoding/o200k_base";
import { rolldown } from "rolldown";

// Node 20 cannot import TypeScript.
const input = fileURLToPath(new URL("../src/tokens/prefix-hash.ts", import.meta.url));
const { output } = await (await rolldown({ input })).generate();
const { EMPTY_PREFIX, endToken, extendPrefix, PREFIX_BITS, prefixSlot } = await import(
  `data:text/javascript,${encodeURIComponent(output[0].code)}`
);

// Tokens are numbered by frequency, so the first ones spell the commonest words.
const COMMON_TOKENS = 24_000;

const characters = new Uint8Array(0x20000);
for (let code = 0; code < characters.length; code++) {
  characters[code] = countTokens(String.fromCodePoint(code));
}

const prefixes = new Uint8Array(2 ** PREFIX_BITS / 8);
function add(hash) {
  prefixes[prefixSlot(hash) >> 3] |= 1 << (prefixSlot(hash) & 7);
}
for (let token = 0; token < COMMON_TOKENS; token++) {
  let hash = EMPTY_PREFIX;
  for (const character of decode([token])) {
    hash = extendPrefix(hash, character.codePointAt(0));
    add(hash);
  }
  add(endToken(hash));
}

const table = (comment, name, bytes) =>
  `\n/** ${comment} */\nexport const ${name}: string =\n  "${deflateRawSync(bytes, { level: 9 }).toString("base64")}";\n`;

writeFileSync(
  new URL("../src/tokens/token-tables.ts", import.meta.url),
  [
    "// Written by scripts/generate-tables.mjs. Each table is deflated, in base64.\n",
    table("A byte for each code point below U+20000: its tokens.", "CHARACTER_TOKENS", characters),
    table(
      "A bit for each hash: whether such text is, or starts, a common token.",
      "PREFIXES",
      prefixes,
    ),
  ].join(""),
);
