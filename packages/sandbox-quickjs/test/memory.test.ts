import { DEFAULT_LIMITS } from "@x/sandbox";
import { createQuickJSSandbox } from "@x/sandbox-quickjs";
import { expect, onTestFinished, test } from "vitest";

test("garbage with cycles in it does not use up the memory", async () => {
  const sandbox = createQuickJSSandbox();
  onTestFinished(() => sandbox.close());
  const code = `() => {
    for (let i = 0; i < 600; i++) {
      const node = { text: "x".repeat(100_000) + i };
      node.self = node;
    }
    return true;
  }`;
  expect(await sandbox.run({ code, limits: { ...DEFAULT_LIMITS, cpuMs: 10_000 } })).toMatchObject({
    value: true,
  });
});
