import { testSandbox } from "@x/sandbox/conformance";
import { createQuickJSSandbox } from "@x/sandbox-quickjs";
import { test } from "vitest";

// The slow tier runs these too: they wait for long, or take whole cores.
const select = (name) =>
  !/^runaways: (a long|a flood|many small strings)|never answers|garbage|20 MB|exact limit|by default|busy machine|stands still|in the queue/.test(
    name,
  );

testSandbox({ test, create: createQuickJSSandbox, select });
