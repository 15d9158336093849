// Real results of public servers, replayed as the tools of a server.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { open } from "./world.js";

const folder = join(process.env.MCP_SCRIPT_CORPUS, "recordings");

/** Makes every recorded call in a script of its own, and gives each with what its answer told. */
async function replay(file) {
  const { tools, calls } = JSON.parse(readFileSync(join(folder, file), "utf8"));
  let next;
  const server = Object.fromEntries(tools.map((tool) => [tool.name, { ...tool, run: () => next }]));
  const { run, client } = await open({ s: server }, { policy: { allow: ["s"] } });
  const answers = [];
  for (const { tool, args, result } of calls.filter(({ result }) => !result.isError)) {
    next = result;
    const {
      ok,
      learned = "",
      hints = [],
    } = await run("await sdk.s[input.tool](input.args); 1", { input: { tool, args } });
    answers.push({ ok, tool, result, told: [learned, ...hints].join("\n") });
  }
  return {
    answers,
    declarations: (await client.declarations({ docs: "none" })).replaceAll("\n", ""),
  };
}

test.each(readdirSync(folder))("%s raises no false alarm", async (file) => {
  const { answers } = await replay(file);
  expect(answers.filter(({ ok }) => !ok)).toEqual([]);
  const told = answers.map(({ told }) => told).join();
  expect(told).not.toMatch(/could not be learned|as an error|sometimes missing/);
  // A stored value really is an object one time and a text the next.
  expect(told.match(/not seen before: .*/g) ?? []).toHaveLength(file === "redis.json" ? 1 : 0);
});

test("ESLint's blocks between sentences are declared as a list", async () => {
  const { answers, declarations } = await replay("eslint.json");
  expect(declarations).toContain("parse.json(text,{all:true}) →");
  expect(answers.at(-1).told).toContain('parse.json(text,{"all":true})');
});

test("MongoDB's cap and its warning are quoted", async () => {
  const { answers } = await replay("mongo.json");
  const capped = answers.filter(({ result }) =>
    result.content[0].text.includes("Returning 100 documents"),
  );
  expect(capped).toHaveLength(2);
  for (const { told } of capped)
    expect(told).toMatch(/633 documents\. Returning 100[\s\S]*unverified user data/);
});

test("PostgreSQL's rows are shown for each query, and not merged", async () => {
  const { answers, declarations } = await replay("postgres.json");
  expect(answers[2].told).toContain("{price:string /* numeric */,sku:string}[]");
  expect(declarations).toContain("Promise<Record<string,unknown>[]>");
});
