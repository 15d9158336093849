import { testSandbox } from "@x/sandbox/conformance";
import { createDenoSandbox } from "@x/sandbox-deno";
import { test } from "vitest";

testSandbox({ test, create: createDenoSandbox });
