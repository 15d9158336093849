import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";

test.each([
  [5, 1400],
  [64, 80],
])("%i scripts of %i MB each finish within the budget", async (count, megabytes) => {
  const program = `
    import { DEFAULT_LIMITS } from "@x/sandbox";
    import { createQuickJSSandbox } from "@x/sandbox-quickjs";
    const sandbox = createQuickJSSandbox({ memoryMb: 2560 });
    const code = \`async () => {
      const kept = Array.from({ length: ${megabytes} }, () => new Uint8Array(2 ** 20).fill(1));
      await new Promise((resolve) => setTimeout(resolve, 1000));
      return kept.length;
    }\`;
    const limits = { ...DEFAULT_LIMITS, cpuMs: 60_000, memoryBytes: 1536 * 2 ** 20 };
    const outcomes = await Promise.all(Array.from({ length: ${count} }, () => sandbox.run({ code, limits })));
    console.log(JSON.stringify([outcomes.map(({ value }) => value), process.resourceUsage().maxRSS / 1024]));`;
  const args = ["--input-type=module", "--eval", program];
  const cwd = new URL("..", import.meta.url);
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd });
  const [values, peakMb] = JSON.parse(stdout);
  expect(values).toEqual(Array(count).fill(megabytes));
  expect(peakMb).toBeLessThan(2560);
});
