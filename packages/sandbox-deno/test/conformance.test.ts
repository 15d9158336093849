import { testSandbox } from "@x/sandbox/conformance";
import { createDenoSandbox } from "@x/sandbox-deno";
import { test } from "vitest";

// Each run starts a process, so the whole suite is in the slow tier.
const select = (name) => /cross intact|a busy loop|no host global/.test(name);

testSandbox({ test, create: createDenoSandbox, select });
