import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { schemaToDts } from "@x/schema-to-dts";
import { inferSchema } from "@x/type-infer";
import { createTypeStore } from "@x/type-infer/store";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import {
  corpusFolder,
  countTokens,
  formatMs,
  formatRatio,
  printTable,
  printTarget,
  timeSideBySide,
} from "../harness/index.js";
import { constantFields } from "../inference/constant-fields.js";
import { forms, generate } from "../inference/generated.js";
import { loadQuicktype } from "../inference/quicktype.js";

interface Operation {
  name: string;
  samples: unknown[];
}

const textsOf = (samples: unknown[]) => samples.map((sample) => JSON.stringify(sample));
const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
const check = (answer: unknown) => assert.ok(answer);

export async function run() {
  const corpus = corpusFolder("Inference on real responses");
  if (corpus) {
    const folder = join(corpus, "responses");
    const operations = readdirSync(folder).map((file) => ({
      name: basename(file, ".json"),
      samples: JSON.parse(readFileSync(join(folder, file), "utf8")).samples,
    }));
    await costOnResponses(operations);
    await fitAndTokens(operations);
  }
  await costBySize();
}

function countFitting(schema: object, samples: unknown[]): number {
  const ajv = new Ajv2020({ strict: false, logger: false, code: { optimize: false } });
  const fits = addFormats.default(ajv).compile(schema);
  return samples.filter((sample) => fits(sample)).length;
}

const withoutRequired = (schema: object): object =>
  JSON.parse(JSON.stringify(schema), (key, value) =>
    key === "required" && Array.isArray(value) ? undefined : value,
  );

async function fitAndTokens(operations: Operation[]) {
  const quicktype = await loadQuicktype();
  const columns = ["heldOut", "fit", "peerFit", "tokens", "peerTokens"] as const;
  const rows: ({ name: string } & Record<(typeof columns)[number], number>)[] = [];
  const fields = [];
  let fitIfAllOptional = 0;
  for (const { name, samples } of operations) {
    const seen = samples.slice(0, Math.ceil(samples.length / 2));
    const rest = samples.slice(seen.length);
    const schema = inferSchema(seen);
    assert.equal(countFitting(schema, seen), seen.length, `${name}: a learned sample does not fit`);
    fitIfAllOptional += countFitting(withoutRequired(schema), rest);
    fields.push(constantFields(schema, seen));
    rows.push({
      name,
      heldOut: rest.length,
      fit: countFitting(schema, rest),
      peerFit: countFitting(await quicktype.schema(textsOf(seen)), rest),
      tokens: countTokens(schemaToDts(schema, { name: "Result" })),
      peerTokens: countTokens(await quicktype.declarations(textsOf(seen))),
    });
  }
  const totals = columns.map((column) => sum(rows.map((row) => row[column])));
  const [heldOut = 0, fit = 0, peerFit = 0, tokens = 0, peerTokens = 0] = totals;
  console.log("Learned from the first half of each operation's samples, all of which fit:\n");
  printTable(
    ["Operation", "Held out", "Fit", "Fit, quicktype", "Tokens", "Tokens, quicktype"],
    [...rows.map((row) => [row.name, ...columns.map((column) => row[column])]), ["All", ...totals]],
  );
  const peerShare = ((100 * peerFit) / heldOut).toFixed(1);
  printTarget(
    `held-out samples that fit (quicktype: ${peerShare}%)`,
    (100 * fit) / heldOut,
    { atLeast: 80 },
    "%",
  );
  console.log(
    `Of the ${heldOut - fit} that do not fit, ${fitIfAllOptional - fit} only lack a field that was always there before.\n`,
  );
  printTarget("tokens against quicktype", tokens / peerTokens, { atMost: 0.7 });
  const kept = sum(fields.map((found) => found.kept));
  const inMaps = fields.flatMap((found) => found.inMaps).length;
  const vague = fields.flatMap((found) => found.vague).length;
  printTarget(
    `fields in every sample that stay required and typed (${inMaps} more were taken for keys of a map)`,
    (100 * kept) / (kept + vague),
    { atLeast: 50 },
    "%",
  );
}

async function costOnResponses(operations: Operation[]) {
  const texts = operations.map(({ samples }) => textsOf(samples));
  const store = createTypeStore();
  const quicktype = await loadQuicktype();
  const times = await timeSideBySide<string, unknown>(
    {
      "JSON.parse": () => texts.map((samples) => samples.map((text) => JSON.parse(text))),
      inferSchema: () => operations.map(({ samples }) => inferSchema(samples)),
      "store.learn, nothing new": () =>
        operations.map(({ name: tool, samples }) =>
          samples.map((sample) => store.learn({ server: "api", tool, fingerprint: "1" }, sample)),
        ),
    },
    { check, warmup: 10, rounds: 40 },
  );
  const peer = await timeSideBySide(
    { quicktype: () => Promise.all(texts.map(quicktype.declarations)) },
    { check, warmup: 0, rounds: 1 },
  );
  const parse = times["JSON.parse"]?.median ?? Number.NaN;
  printTable(
    [`All ${texts.flat().length} responses`, "Median", "Against JSON.parse"],
    Object.entries({ ...times, "quicktype, with printing, one run": peer.quicktype }).map(
      ([name, { median }]) => [name, formatMs(median), formatRatio(median / parse)],
    ),
  );
  const cost = (times.inferSchema?.median ?? Number.NaN) / parse;
  printTarget("cost on real responses against JSON.parse", cost, { atMost: 2 }, "x");
}

async function costBySize() {
  const rows = [];
  for (const form of forms) {
    for (const megabytes of [0.5, 5, 50]) {
      const text = generate(form, megabytes);
      const value = JSON.parse(text);
      const { parse, infer } = await timeSideBySide(
        { parse: () => JSON.parse(text), infer: () => inferSchema([value]) },
        { check, warmup: megabytes < 1 ? 5 : 0, rounds: megabytes < 1 ? 15 : 3 },
      );
      rows.push({ form, size: text.length / 1e6, parse: parse.median, infer: infer.median });
    }
  }
  printTable(
    ["Generated result", "MB", "JSON.parse", "inferSchema", "Ratio", "Per MB"],
    rows.map(({ form, size, parse, infer }) => [
      form,
      size.toFixed(1),
      formatMs(parse),
      formatMs(infer),
      formatRatio(infer / parse),
      formatMs(infer / size),
    ]),
  );
  const worst = Math.max(...rows.map(({ parse, infer }) => infer / parse));
  printTarget("worst cost up to 50 MB against JSON.parse", worst, { atMost: 2 }, "x");
}
