import { callCases } from "./conformance/calls.js";
import { globalsCases } from "./conformance/globals.js";
import { isolationCases } from "./conformance/isolation.js";
import { limitCases } from "./conformance/limits.js";
import { poolCases } from "./conformance/pool.js";
import { runawayCases } from "./conformance/runaways.js";
import { type Cases, type CreateSandbox, Trial } from "./conformance/trial.js";
import { valueCases } from "./conformance/values.js";

export interface ConformanceOptions {
  /** `test` from node:test, Vitest or Jest. Give each test 30 seconds. */
  test(name: string, body: () => Promise<void>): unknown;
  create: CreateSandbox;
  /** Picks tests by name, such as `"runaways: a busy loop …"`. By default all run. */
  select?(name: string): boolean;
}

const GROUPS: Record<string, Cases> = {
  values: valueCases,
  calls: callCases,
  globals: globalsCases,
  isolation: isolationCases,
  runaways: runawayCases,
  limits: limitCases,
  pool: poolCases,
};

/** Registers one test for each guarantee that a sandbox must keep. */
export function testSandbox({ test, create, select = () => true }: ConformanceOptions): void {
  for (const [group, cases] of Object.entries(GROUPS)) {
    for (const [name, body] of Object.entries(cases)) {
      if (!select(`${group}: ${name}`)) continue;
      test(`${group}: ${name}`, async () => {
        const trial = new Trial(create);
        try {
          await body(trial);
        } finally {
          await trial.close();
        }
      });
    }
  }
}
