import { BoundedParser } from "@x/bounded-parser";
import type { Program } from "acorn";
import { Budget } from "./budget.js";
import { call, invoke } from "./evaluator/calls.js";
import { evaluate } from "./evaluator/expressions.js";
import { Changes, Pass } from "./evaluator/pass.js";
import { awaited } from "./evaluator/promises.js";
import { SDK } from "./evaluator/sdk.js";
import { executeBody } from "./evaluator/statements.js";
import { type Draft, toFindings } from "./findings/draft.js";
import { namesIn } from "./names.js";
import type { CheckCatalog, ScriptAnalysis } from "./types.js";
import { has } from "./values/operations.js";
import { EXTERNAL, Scope, UNKNOWN } from "./values/value.js";

const MAX_CODE_LENGTH = 65_536;
const MAX_STEPS = 100_000;
/** About 60 levels of brackets. */
const MAX_PARSE_DEPTH = 200;
const PARSE_OPTIONS = {
  ecmaVersion: "latest",
  allowReturnOutsideFunction: true,
  allowAwaitOutsideFunction: true,
} as const;
const EVALUATOR = { evaluate, executeBody, call };
/** The wrapper of a transpiled script has `$sdk` and `sdk=$sdk`, which do not count. */
const MENTIONS_SDK = /(?<![\w$])(?:sdk(?![\w$]|=\$sdk)|call_tool\b)/;
const MENTIONS_STATE = /\b(?:load|globalThis)\b/;
const DESTRUCTURES_PARAMETER = /async[\s\w]{0,40}\(\s{0,40}\{/;
const WORD = /[\w$\u0080-\uffff]+/g;

/** Takes a script's body, or an expression for a function of `(sdk, input)`. Never throws. */
export function analyzeScript(code: string): ScriptAnalysis {
  /** Null once parsing has failed. */
  let program: Program | null | undefined;
  return {
    check(catalog) {
      try {
        if (program === null || code.length > MAX_CODE_LENGTH) return [];
        if (!program) {
          if (!mayUseTools(code, catalog)) return [];
          program = null;
          program = new BoundedParser(PARSE_OPTIONS, code, MAX_PARSE_DEPTH).parse();
        }
        return toFindings(code, findFaults(program, catalog));
      } catch {
        // Whatever goes wrong in here must not stop a script.
        return [];
      }
    },
  };
}

/** Saves parsing a script without tools. One that is a function can rename or destructure `sdk`. */
function mayUseTools(code: string, catalog: CheckCatalog): boolean {
  if (MENTIONS_SDK.test(code) || DESTRUCTURES_PARAMETER.test(code)) return true;
  if (catalog.stored && MENTIONS_STATE.test(code)) return true;
  const servers = namesIn(catalog);
  return code.match(WORD)?.some((word) => servers.originalOf(word) !== undefined) ?? false;
}

function findFaults(program: Program, catalog: CheckCatalog): Draft[] {
  const budget = new Budget(MAX_STEPS);
  const changes = new Changes();
  const walk = () => walkProgram(new Pass(EVALUATOR, catalog, budget, changes), program);
  let pass = walk();
  // The second pass knows from the start what the script changes later.
  if (changes.variables.size + changes.fields.size > 0) pass = walk();
  return [...pass.sdkUses.drafts(), ...pass.warnings.drafts()];
}

function walkProgram(pass: Pass, program: Program): Pass {
  const globals = new Scope();
  // A variable is identified by its declaration. These two have none, so their values serve.
  for (const [name, value] of Object.entries({ sdk: SDK, input: EXTERNAL })) {
    const isReassigned = pass.changes.variables.has(value);
    globals.variables.set(name, { value: isReassigned ? EXTERNAL : value, id: value, region: -1 });
  }

  executeBody(pass, program, new Scope(globals));
  const { returned, failures } = pass.frame;
  pass.toleratesFailure = false;
  awaited(pass, has(returned, "function") ? call(pass, returned, [SDK, EXTERNAL]) : returned);
  for (const failure of failures) failure.isFatal = !failure.isExpected;

  // Functions that are never called are checked too, but cannot make a finding certain.
  pass.toleratesFailure = true;
  for (const closure of pass.closures) {
    if (!pass.callCounts.has(closure.node)) invoke(pass, closure, [], UNKNOWN);
  }
  return pass;
}
