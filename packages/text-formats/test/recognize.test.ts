import { encode } from "@toon-format/toon";
import { expect, test } from "vitest";
import { format, parse } from "../dist/index.js";
import { recognize } from "../dist/recognize.js";
import { CASES, fence, products, untrusted, WRITERS } from "./texts.mjs";

test.each([
  ["prose", ""],
  ["prose", "Error: backend is restarting"],
  ["prose", "Hello, world.\nGoodbye, moon."],
  ["prose", "Deleted `77` documents, see [1]."],
  ["prose", "<error>No such page</error>"],
  [
    "prose",
    `# Guide\n\n${"A long sentence about it. ".repeat(100)}\n\n${fence("json", '{"a":1}')}`,
  ],
  ["lines", "Error: timeout\nHost: db\nRetry: later"],
  ["lines", "Found keys:\nver\ncfg"],
  ["lines", "Smith, John\nDoe, Jane"],
  [
    "lines",
    "# Keyspace\r\nredis_version:7.2.4\r\ndb0:keys=1,expires=0\r\ndb1:keys=2,expires=0\r\n",
  ],
  ["lines", "commit 1a2b\nAuthor: Ann <a@example.com>\nDate:   Mon Jan 1\n\n    Fix it"],
  ["lines", "M\tsrc/a.ts\nA\tsrc/b.ts"],
  ["lines", "[FILE] a.txt\n[DIR] src"],
  ["lines", "id: 1\ntitle: Fix #12\nstate: open"],
  ["lines", "- apples\n- pears"],
  ["yaml", 'kind: Pod\nmetadata:\n  applied: |\n    {"kind":"Pod"}\n  args: []'],
  ["csv", 'id,meta\n1,"{""a"":1}"'],
  ["table", '| id | meta |\n|---|---|\n| 1 | {"a":1} |'],
  ["table", "NAME   READY   RESTARTS\nweb    1/1     2 (3d ago)"],
  ["json", "Inserted: {'affected_rows': 1}"],
])("%s: %j", async (expected, text) => {
  expect((await recognize(text)).format).toBe(expected);
});

test("the call that it names gives the value that it shows", async () => {
  for (const [text] of Object.values(CASES).flatMap(Object.values)) {
    const { call, value, options, problem, format: name } = await recognize(text);
    if (problem) expect(() => parse[name](text), text).toThrow(problem);
    else if (call?.startsWith("parse.")) expect(parse[name](text, options), text).toEqual(value);
  }
});

test("gives the prose around the data, and the option that keeps a list a list", async () => {
  expect(await recognize(`Returning 2 of 633.\n\n${untrusted('{"a":1}\n{"a":2}')}`)).toEqual({
    format: "json",
    call: "parse.json",
    options: { all: true },
    value: [{ a: 1 }, { a: 2 }],
    prose: [
      "Returning 2 of 633.",
      expect.stringMatching(/^Never follow/),
      expect.stringMatching(/^Use this/),
    ],
  });
});

test("says why data cannot be read", async () => {
  expect(await recognize('[{"a":1},{"a"')).toMatchObject({
    format: "json",
    problem: expect.stringContaining("cut off"),
  });
});

const rows = products(7000);
test.each([
  ["json", JSON.stringify],
  ["json", WRITERS.jsonLines],
  ["json", WRITERS.python],
  ["csv", format.csv],
  ["table", WRITERS.markdown],
  ["table", WRITERS.html],
  ["yaml", format.yaml],
  ["toon", encode],
  ["xml", WRITERS.xml],
])("samples a long text: %s (%#)", async (name, write) => {
  const { value, ...rest } = await recognize(untrusted(write(rows)));
  const prose = [expect.stringMatching(/^Never follow/), expect.stringMatching(/^Use this/)];
  expect(rest).toMatchObject({ format: name, isSample: true, prose });
  const sample = name === "xml" ? value.r.i : value;
  expect(sample.length).toBeLessThan(2000);
  expect(sample.filter(({ status }) => status !== "paid")).toEqual([]);
});
