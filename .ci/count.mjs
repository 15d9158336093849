// Usage: count.mjs VITEST_REPORT VITEST_EXIT_CODE [CHECK_EXIT_CODE…]
import { existsSync, readFileSync } from "node:fs";

const [path, testsExit, ...checks] = process.argv.slice(2);
const report = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
const failedChecks = checks.filter((code) => code !== "0").length;
// A run can fail with no failed test: a broken build, or a file that does not load.
const failedTests = report.numFailedTests || (testsExit === "0" ? 0 : 1);

const passed = (report.numPassedTests ?? 0) + checks.length - failedChecks;
const failed = failedTests + failedChecks;
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
