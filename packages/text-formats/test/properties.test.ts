import { decode, encode } from "@toon-format/toon";
import { dump } from "js-yaml";
import { expect, test } from "vitest";
import { format, parse } from "../dist/index.js";
import { readBlockStyle } from "../src/yaml/block-style.js";
import { loadDocuments } from "../src/yaml/load.js";
import { fence, seeded, untrusted } from "./texts.mjs";

const random = seeded(14);
const pick = (items) => items[Math.floor(random() * items.length)];
const several = (most, make) => Array.from({ length: Math.floor(random() * (most + 1)) }, make);
const PIECES = [..."ab ,;:'\"\\[]{}#-|&*é\n\t1", "😀", "null", "```", ": ", "1.5", "word", "True"];
const string = () => several(4, () => pick(PIECES)).join("");
const scalar = () => pick([string, string, () => pick([null, true, 0, -1.5, 12, "plain text"])])();
const record = (make) =>
  Object.fromEntries(several(4, () => [pick(["a", "b", "name", "k.x", "n"]), make()]));
const value = (depth) => (depth === 0 || random() < 0.3 ? scalar() : container(depth));
const container = (depth) =>
  random() < 0.4 ? several(3, () => value(depth - 1)) : record(() => value(depth - 1));
const document = () => ({ first: container(3), second: value(2) });
const times = (count, check) => Array.from({ length: count }, check);

test("JSON comes out of any wrapping, and no cut leaves a part of it", () => {
  const wraps = [
    untrusted,
    JSON.stringify,
    (json) => `See [1]:\n${fence("json", json)}`,
    (json) => `Got: ${json}\nDone.`,
  ];
  times(300, () => {
    const data = [document(), document()];
    const json = JSON.stringify(data, null, pick([0, 2]));
    expect(parse.json(pick(wraps)(json))).toEqual(data);
    expect(parse.json(json.replace("[", "[NaN,"))).toEqual([Number.NaN, ...data]);
    const cut = json.slice(0, 1 + Math.floor(random() * (json.length - 1)));
    expect(() => parse.json(`Rows:\n${cut}`), cut).toThrow(/cut off/);
  });
});

test("CSV comes back as it was written", () => {
  times(300, () => {
    const rows = times(3, (_, id) => ({
      id,
      note: `x${string()}`,
      n: pick([null, -1.5, 7]) ?? (id ? null : 1),
    }));
    const csv = format.csv(rows, { delimiter: pick([",", ";", "\t"]) });
    expect(parse.csv(csv), csv).toEqual(rows);
  });
});

test("XML and HTML give back the text that was escaped in them", () => {
  times(200, () => {
    const text = `x${string().replace(/\s/g, "<")}`;
    const escaped = text.replace(/[&<"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
    expect(parse.xml(`<r a="${escaped}"><b>${escaped}</b></r>`)).toEqual({
      r: { "@a": text, b: text },
    });
    expect(parse.table(`<table><tr><th>a<tr><td>${escaped}</table>`)).toEqual([{ a: text }]);
  });
});

test("YAML comes back as it was written", () => {
  times(300, () => {
    const data = document();
    expect(parse.yaml(format.yaml(data))).toEqual(data);
  });
});

test("the reader of block style agrees with the library, also on damaged YAML", () => {
  let read = 0;
  times(2000, () => {
    let yaml = dump(document(), { seqNoIndent: random() < 0.5, lineWidth: pick([-1, 12]) });
    const at = Math.floor(random() * (yaml.length - 1));
    if (random() < 0.7)
      yaml =
        yaml.slice(0, at) +
        pick([...PIECES, "", "- ", "\n\n", "  "]) +
        yaml.slice(at + pick([0, 1]));
    if (!yaml.endsWith("\n")) return;
    let quick: unknown;
    try {
      quick = readBlockStyle(yaml);
    } catch {
      return;
    }
    if (quick === undefined) return;
    read++;
    expect(() => loadDocuments(yaml), yaml).not.toThrow();
    expect([quick], yaml).toEqual(loadDocuments(yaml));
  });
  expect(read).toBeGreaterThan(500);
});

test("TOON is read as its library reads it, in large tables too", () => {
  times(100, () => {
    const cells = times(3, scalar);
    const rows = times(100, (_, id) => ({ id, cell: pick(cells) }));
    const toon = encode(pick([rows, { rows, next: scalar() }, document()]));
    expect(parse.toon(toon), toon).toEqual(decode(toon));
  });
});
