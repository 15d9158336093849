import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { estimateTokens, fit, trim } from "@x/compact";
import {
  corpusFolder,
  countTokens,
  formatMs,
  formatRatio,
  printTable,
  printTarget,
  timeSideBySide,
} from "../harness/index.js";

const MAX_TOKENS = 10_000;

const percent = (part: number, whole: number) => Math.round((1000 * part) / whole) / 10;
const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

export async function run() {
  const corpus = corpusFolder("Trimming real responses");
  if (corpus) await trimResponses(join(corpus, "responses"));
  await fitShapes();
}

async function trimResponses(folder: string) {
  const byApi = new Map<string, unknown[]>();
  for (const file of readdirSync(folder)) {
    const [api = ""] = file.split("-");
    const { samples } = JSON.parse(readFileSync(join(folder, file), "utf8"));
    byApi.set(api, [...(byApi.get(api) ?? []), ...samples]);
  }
  const rows = [...byApi].map(([api, samples]) => {
    const texts = samples.map((sample) => JSON.stringify(sample));
    const counts = texts.map(countTokens);
    const ratios = texts.map((text, i) => estimateTokens(text) / (counts[i] ?? 1));
    const results = samples.map((sample) => trim(sample));
    const before = sum(counts);
    const saved = before - sum(results.map(({ value }) => countTokens(JSON.stringify(value))));
    const net = percent(saved - sum(results.map(({ dropped }) => countTokens(dropped))), before);
    if (api === "github")
      printTarget("saved on GitHub, net of the note", net, { atLeast: 60 }, "%");
    const range = `${formatRatio(Math.min(...ratios))} to ${formatRatio(Math.max(...ratios))}`;
    return [api, before, percent(saved, before), net, range];
  });
  printTable(["API", "Tokens", "Saved, %", "Net of the note, %", "Estimate over real"], rows);

  const all = [...byApi.values()].flat();
  const text = JSON.stringify(all);
  const times = await timeSideBySide<string, unknown>(
    {
      trim: () => trim(all),
      "JSON.parse": () => JSON.parse(text),
      estimateTokens: () => estimateTokens(text),
      "gpt-tokenizer": () => countTokens(text),
    },
    { check: (answer) => assert.ok(answer), warmup: 2, rounds: 7 },
  );
  printTable(
    [`All responses, ${(text.length / 1e6).toFixed(1)} MB`, "Median"],
    Object.entries(times).map(([name, time]) => [name, formatMs(time.median)]),
  );
}

const noise = (length: number) => createHash("shake256", { outputLength: length }).digest();
const repeated = (text: string, bytes: number) => text.repeat(bytes / Buffer.byteLength(text));
const rowsOf = (bytes: number) =>
  Array.from({ length: bytes / 60 }, (_, id) => ({
    id,
    email: `user${id}@example.com`,
    paid: true,
  }));
const keyed = (count: number, valueAt: (index: number) => unknown) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`key${i}`, valueAt(i)]));

/** Each makes a value of about that many bytes. */
const SHAPES: Record<string, (bytes: number) => unknown> = {
  Rows: (bytes) => ({ rows: rowsOf(bytes), done: true }),
  "100 lists": (bytes) => keyed(100, () => rowsOf(bytes / 100)),
  "One wide object": (bytes) => keyed(bytes / 100, (i) => `${"some text ".repeat(8)}${i}`),
  English: (bytes) => repeated("The committee met on Tuesday to review the budget. ", bytes),
  Chinese: (bytes) => repeated("委员会周二开会审查预算，成员们同意启用新仓库。", bytes),
  Emoji: (bytes) => repeated("🎉👨‍👩‍👧🇯🇵🦀", bytes),
  Hex: (bytes) => noise(bytes / 2).toString("hex"),
  Base64: (bytes) => noise(bytes * 0.75).toString("base64"),
};

async function fitShapes() {
  const rows = [];
  for (const [name, make] of Object.entries(SHAPES)) {
    const [small, medium, large] = [0.5e6, 5e6, 50e6].map(make);
    const fitted = (value: unknown) => () =>
      JSON.stringify(fit(value, { maxTokens: MAX_TOKENS }).value);
    const times = await timeSideBySide(
      { small: fitted(small), medium: fitted(medium), large: fitted(large) },
      { check: (text) => assert.ok(countTokens(text) <= MAX_TOKENS), warmup: 1, rounds: 3 },
    );
    const used = percent(countTokens(fitted(small)()), MAX_TOKENS);
    rows.push([name, ...Object.values(times).map(({ median }) => formatMs(median)), used]);
  }
  printTable([`Fit to ${MAX_TOKENS} tokens`, "0.5 MB", "5 MB", "50 MB", "Budget used, %"], rows);
}
