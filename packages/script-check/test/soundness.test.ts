import fc from "fast-check";
import { expect, test } from "vitest";
import { analyzeScript } from "../src/index.js";
import { run, shop } from "./shop.js";

const CALLS = ["sdk.crm.nope()", "sdk.nope.x()", "sdk.crm.getCustomer({})", "sdk.billing.motd()"];

/** Each puts an expression, `@`, somewhere else. */
const PLACES = [
  "(async () => await @)()",
  "(() => @)()",
  "(async () => { try { await @; } catch {} })()",
  "(async () => { try { return @; } catch {} })()",
  "(async () => { try { await @; } finally { 0; } })()",
  "(async () => { try { await @; } finally { return; } })()",
  "(async () => { let p = @; p = Promise.resolve(p).catch(() => 0); await p; })()",
  "(async () => { let p = @; if (input.ids) p = Promise.resolve(p).catch(() => 0); await p; })()",
  "(async () => { const ps = [@]; ps[0] = Promise.resolve(ps[0]).catch(() => 0); await Promise.all(ps); })()",
  "(async () => { const o = { p: @ }; o.p = Promise.resolve(o.p).catch(() => 0); await o.p; })()",
  "(async () => { let f = () => @; f = () => 0; await f(); })()",
  "(async () => { let f = () => @; for (const id of input.ids) f = null; await f?.(); })()",
  "(async () => { const o = { f: () => @ }; o.f = () => 0; await o.f(); })()",
  "(async () => { const o = { f: () => @ }; o.f = Date.now; await o.f(); })()",
  "(async () => { const fs = [() => @]; fs.pop(); for (const f of fs) await f(); })()",
  "(async () => { out: { break out; await @; } })()",
  "(async () => { for (const n of [1, 2]) { if (n < 3) continue; await @; } })()",
  "(async (f = () => @) => f())(() => 0)",
  "(async (value = @) => value)(1)",
  "(function* () { yield @; })()",
  "Promise.all([@])",
  "Promise.allSettled([@])",
  "Promise.any([@, 1])",
  "Promise.resolve(@).catch(() => 0)",
  "Promise.resolve(@).finally(() => 0)",
  "Promise.resolve().then(() => @)",
  "Promise.resolve().then(() => @, () => 0)",
  "Promise.resolve().catch(() => @)",
  "Promise.reject().then(() => @).catch(() => 0)",
  "new Promise((resolve) => resolve(@))",
  "Promise.all(input.ids.map(async () => @))",
  "Promise.all([].map(() => @))",
  "(input.off ? @ : 0)",
  "(input.ids ?? @)",
  "(false && @)",
  "input.off?.(@)",
  "input.off?.go(@)",
  "(() => @)?.name",
];

test("a script that is stopped would have failed", async () => {
  let stopped = 0;
  const places = fc.array(fc.constantFrom(...PLACES), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...CALLS), places, async (call, chosen) => {
      const expression = chosen.reduce((inner, place) => place.replace("@", inner), call);
      const code = `(async (sdk, input) => { await ${expression}; })`;
      const findings = analyzeScript(code).check(shop);
      if (!findings.some(({ certainty }) => certainty === "certain")) return;
      stopped++;
      await expect(run(code), expression).rejects.toThrow();
    }),
    { seed: 4, numRuns: 5000 },
  );
  expect(stopped).toBeGreaterThan(100);
});
