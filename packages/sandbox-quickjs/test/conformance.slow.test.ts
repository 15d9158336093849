import { testSandbox } from "@x/sandbox/conformance";
import { createQuickJSSandbox } from "@x/sandbox-quickjs";
import { test } from "vitest";

testSandbox({ test, create: createQuickJSSandbox });
