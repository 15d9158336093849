import { GUEST_FORMATS } from "@x/text-formats/guest";
import { afterAll, describe, expect, test } from "vitest";
import { backEnds, open } from "./back-ends.js";

describe.each(backEnds)("on %s", (_name, createSandbox) => {
  const runner = open(createSandbox, { tools: { format: { disk: () => "done" } } });
  afterAll(() => runner.close());
  const run = (code, request = {}) => runner.run({ code, ...request });

  test("scripts have every reader and writer", async () => {
    const names = await run("({ parse: Object.keys(parse), format: Object.keys(format) })");
    expect(names.value).toEqual(GUEST_FORMATS);
    const { value, error } = await run(`const rows = [{ name: "a", tag: "b, c" }];
      [
        ['Found: {"name":"a","tag":"b, c"}'].map(parse.json),
        parse.csv(format.csv(rows)),
        await parse.yaml(format.yaml(rows)),
        parse.table("| name | tag |\\n|---|---|\\n| a | b, c |"),
        parse.toon('[1]{name,tag}:\\n  a,"b, c"'),
        [parse.xml("<row><name>a</name><tag>b, c</tag></row>").row],
      ]`);
    expect(error ?? value).toEqual(Array(6).fill([{ name: "a", tag: "b, c" }]));
  });

  test("a reader's error has the script's line, and can be caught", async () => {
    const deep = `${"[".repeat(30)}1, "${"]".repeat(30)}`;
    for (const name of ["json", "yaml"]) {
      const { error } = await run(`1;\n\nparse.${name}(input)`, { input: deep });
      expect(error).toMatchObject({
        code: "RUNTIME_ERROR",
        message: expect.stringContaining(`parse.${name}: `),
        line: 3,
      });
    }
    expect((await run('try { parse.json("no") } catch (e) { return e.name }')).value).toBe(
      "ParseError",
    );
  });

  test("parsing is charged to the script", async () => {
    const code = 'const text = "- a: 1\\n".repeat(2000); for (;;) parse.yaml(text)';
    expect((await run(code, { limits: { cpuMs: 200, memoryMb: 256 } })).error.code).toBe("TIMEOUT");
  });

  test("a script's own parse and format are its own", async () => {
    for (const code of [
      'const parse = Number; let format = "7"; parse(format)',
      "function parse() { return 7 } class format {} parse()",
      "var format; var parse = parse || 7; format ?? parse",
      "format = 7; format",
    ])
      expect((await run(code)).value).toBe(7);
  });

  test("a wrong name gets the right ones", async () => {
    const messageOf = async (code) => (await run(code)).error.message;
    expect(await messageOf('parse.tsv("")')).toContain("parse.json, parse.csv");
    expect(await messageOf('parse("")')).toContain("parse.json, parse.csv");
    expect(await messageOf("format.disk()")).toContain("Write sdk.format.");
  });
});
