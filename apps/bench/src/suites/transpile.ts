import assert from "node:assert/strict";
import { runInThisContext } from "node:vm";
import { createTranspiler, type Language, type TranspileResult } from "@x/transpile";
import { formatMs, printTable, printTarget, timeSideBySide } from "../harness/index.js";

/** One script in both languages, of `size` characters as TypeScript, whose value is 7. */
function scripts(size: number): Record<Language, string> {
  let marked = "";
  for (let i = 0; marked.replace(/[«»]/g, "").length < size; i++) {
    marked += `«interface Invoice${i} { id: number; total: number; status: "open" | "paid" }»
async function openTotal${i}(invoices«: Invoice${i}[]», floor«: number»)«: Promise<number>» {
  const open = invoices.filter((invoice) => invoice.status === "open" && invoice.total > floor);
  const byId = new Map«<number, Invoice${i}>»(open.map((invoice) => [invoice.id, invoice]));
  return [...byId.values()].reduce((sum«: number», { total }) => sum + total, 0);
}
`;
  }
  marked += 'return await openTotal0([{ id: 1, total: 7, status: "open" }], 0);';
  return { javascript: marked.replace(/«.*?»/g, ""), typescript: marked.replace(/[«»]/g, "") };
}

export async function run() {
  const transpiler = createTranspiler();
  const answers: Promise<unknown>[] = [];
  const check = (result: TranspileResult) => {
    assert.ok(result.ok);
    answers.push(runInThisContext(result.code)());
  };
  const timed = async (source: string, language: Language) => {
    const start = performance.now();
    const result = await transpiler.transpile(source, { language });
    const elapsed = performance.now() - start;
    check(result);
    return elapsed;
  };

  await transpiler.warmUp();
  const firstTypeScript = await timed(scripts(10_000).typescript, "typescript");
  const firstJavaScript = await timed(scripts(10_000).javascript, "javascript");

  const compare = (size: number, rounds: number) => {
    const { javascript, typescript } = scripts(size);
    const transpile = (source: string, language: Language) => (round: number) =>
      transpiler.transpile(`${source} // ${round}`, { language });
    const contenders = {
      javascript: transpile(javascript, "javascript"),
      annotations: transpile(typescript, "typescript"),
      enum: transpile(`enum Status { Open }\n${typescript}`, "typescript"),
    };
    return timeSideBySide(contenders, { check, warmup: 2, rounds });
  };
  const results = {
    "1 KB": await compare(1000, 200),
    "10 KB": await compare(10_000, 200),
    "100 KB": await compare(100_000, 20),
  };
  await transpiler.close();
  for (const answer of await Promise.all(answers)) assert.equal(answer, 7);

  printTable(
    ["Median / p95", "JavaScript", "TypeScript", "TypeScript with an enum"],
    Object.entries(results).map(([size, times]) => [
      size,
      ...Object.values(times).map(({ median, p95 }) => `${formatMs(median)} / ${formatMs(p95)}`),
    ]),
  );
  const { javascript, ...typed } = results["10 KB"];
  for (const [name, { median, p95 }] of Object.entries(typed)) {
    printTarget(`10 KB, ${name}: extra median`, median - javascript.median, { atMost: 2.5 }, " ms");
    printTarget(`10 KB, ${name}: extra p95`, p95 - javascript.p95, { atMost: 5 }, " ms");
  }
  const firstExtra = firstTypeScript - firstJavaScript;
  printTarget("10 KB, first request: extra time", firstExtra, { atMost: 5 }, " ms");
}
