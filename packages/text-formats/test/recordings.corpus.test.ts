import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "../dist/index.js";
import { recognize } from "../dist/recognize.js";

const folder = join(process.env.MCP_SCRIPT_CORPUS ?? "", "recordings");
const texts = readdirSync(folder)
  .flatMap((file) => JSON.parse(readFileSync(join(folder, file), "utf8")).calls)
  .map(({ result }) => result.content.flatMap(({ text }) => text ?? []).join("\n"));

/** The values that `JSON.parse` finds in whole lines or under a heading, which is how these servers write. */
function plainValues(text) {
  const section = /^### Result\n([\s\S]*?)\n###/.exec(text)?.[1];
  const valuesOf = (parts) =>
    parts.flatMap((part) => {
      try {
        return [JSON.parse(part.replace(/:(\d{17,})/g, ':"$1"'))];
      } catch {
        return [];
      }
    });
  const whole = valuesOf([section ?? text]);
  return whole.length > 0 ? whole : valuesOf(text.split("\n"));
}

test.each(texts.map((text, at) => [at, text]))("result %i", async (_, text) => {
  const values = plainValues(text);
  const { format, value, prose, problem } = await recognize(text);
  expect(problem).toBeUndefined();
  if (values.length > 0) {
    expect(parse.json(text, { all: true })).toEqual(values);
    expect([format, value]).toEqual(["json", values.length > 1 ? values : values[0]]);
    for (const notice of text.match(/Returning \d+ documents|NEVER/g) ?? [])
      expect(prose.join()).toContain(notice);
  } else {
    expect(() => parse.json(text)).toThrow(/holds no JSON/);
    expect(text.includes("```yaml") ? ["yaml"] : ["prose", "lines"]).toContain(format);
  }
});
