import { expect, test } from "vitest";
import { checkResumeModel } from "./resume-model.js";

// To search further: MCP_SCRIPT_RESUME_CASES=10000 npm test -- resume-model
const cases = Number(process.env.MCP_SCRIPT_RESUME_CASES ?? 200);

test("whatever goes wrong, a resumed run equals a clean one or says why not", {
  timeout: 300 * cases,
}, async () => {
  const endings = await checkResumeModel(cases, 13);
  if (process.env.MCP_SCRIPT_RESUME_CASES) console.log(endings);
  // A test in which every run stopped would prove little.
  expect(endings["equal to a clean run"]).toBeGreaterThan(cases / 5);
  expect(Object.keys(endings)).toEqual(
    expect.arrayContaining(["RESUME_DIVERGED", "OUTCOME_UNKNOWN"]),
  );
});
