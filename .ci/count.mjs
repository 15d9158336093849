// Usage: count.mjs FOLDER
// Sums up the steps that .ci/run recorded there. A step without a vitest report counts as one check.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const read = (name) => readFileSync(join(process.argv[2], name), "utf8");
const total = { passed: 0, failed: 0, skipped: 0 };

for (const line of read("steps").trim().split("\n")) {
  const [name, status, seconds] = line.split(" ");
  const isOk = status === "0";
  const hasReport = existsSync(join(process.argv[2], `${name}.json`));
  const report = hasReport ? JSON.parse(read(`${name}.json`)) : { numPassedTests: Number(isOk) };
  total.passed += report.numPassedTests;
  // A step can fail with no failed test: a broken build, or a file that does not load.
  total.failed += report.numFailedTests || Number(!isOk);
  total.skipped += report.numPendingTests ?? 0;
  console.log(`${name.padEnd(18)}${isOk ? "ok    " : "FAILED"} ${seconds.padStart(4)} s`);
}

const { passed, failed, skipped } = total;
console.log(`${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}`);
process.exitCode = failed === 0 ? 0 : 1;
