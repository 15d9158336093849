import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expectedAnswer } from "@x/demo";
import { expect, test } from "vitest";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

async function linesOf(example) {
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [
    path(`../dist/${example}.js`),
  ]);
  expect(stderr).toBe("");
  return stdout.trimEnd().split("\n");
}

const { name, overdueUsd, billingEmail } = expectedAnswer;
const answer = JSON.stringify({ name, overdueUsd, sent: `a kind reminder to ${billingEmail}` });

test.each([
  ["ai-sdk-agent", ["Allow this call?", `mail.remind({"to":"${billingEmail}"})`, answer]],
  ["tool-loop", [answer]],
  ["custom-runner", ["type Orders={coupon?:string,id:number,total:number}[]", "2", "TIMEOUT"]],
  ["custom-back-end", ["UTC,CET", "MEMORY_LIMIT"]],
])("%s prints what it should, and exits", async (example, lines) => {
  expect(await linesOf(example)).toEqual(lines);
});

test.each(["docs/embedding.md", "packages/embed/README.md"])(
  "the code in %s comes from the examples",
  (page) => {
    const read = (relative) => readFileSync(path(relative), "utf8").replaceAll("\r\n", "\n");
    const sources = readdirSync(path("../src"))
      .filter((file) => file.endsWith(".ts"))
      .map((file) => read(`../src/${file}`))
      .join();
    const blocks = read(`../../../${page}`).match(/(?<=```ts\n).*?(?=\n```)/gs);
    expect(blocks.length).toBeGreaterThan(0);
    for (const paragraph of blocks.flatMap((block) => block.split("\n\n")))
      expect(sources).toContain(paragraph);
  },
);
