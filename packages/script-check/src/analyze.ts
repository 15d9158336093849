import { getLineInfo, type Program } from "acorn";
import { Budget } from "./budget.js";
import { call, invoke } from "./calls.js";
import { namesIn } from "./names.js";
import { parseScript } from "./parse.js";
import { Changes, type Draft, Pass } from "./pass.js";

import { awaited } from "./promises.js";
import { Scope } from "./scope.js";
import { SDK } from "./sdk.js";
import { executeBody } from "./statements.js";
import type { CheckCatalog, Finding, ScriptAnalysis } from "./types.js";
import { EXTERNAL, has, UNKNOWN } from "./values.js";

const MAX_CODE_LENGTH = 65_536;
const MAX_STEPS = 100_000;
const MAX_FINDINGS = 6;
/** The wrapper of a transpiled script has `$sdk` and `sdk=$sdk`, which do not count. */
const MENTIONS_SDK = /(?<![\w$])(?:sdk(?![\w$]|=\$sdk)|call_tool\b)/;
const DESTRUCTURES_PARAMETER = /async[\s\w]{0,40}\(\s{0,40}\{/;
const WORD = /[\w$\u0080-\uffff]+/g;

/** Takes a script's body, or an expression for a function of `(sdk, input)`. Never throws. */
export function analyzeScript(code: string): ScriptAnalysis {
  let program: Program | undefined;
  let hasFailed = false;
  return {
    check(catalog) {
      try {
        if (hasFailed || code.length > MAX_CODE_LENGTH) return [];
        if (!program) {
          if (!mayUseTools(code, catalog)) return [];
          hasFailed = true;
          program = parseScript(code);
          hasFailed = false;
        }
        return present(code, findFaults(program, catalog));
      } catch {
        // Whatever goes wrong in here must not stop a script.
        return [];
      }
    },
  };
}

/** A script that is a function can give `sdk` any name, or none. */
function mayUseTools(code: string, catalog: CheckCatalog): boolean {
  if (MENTIONS_SDK.test(code) || DESTRUCTURES_PARAMETER.test(code)) return true;
  const servers = namesIn(catalog);
  return code.match(WORD)?.some((word) => servers.originalOf(word) !== undefined) ?? false;
}

function findFaults(program: Program, catalog: CheckCatalog): Draft[] {
  const budget = new Budget(MAX_STEPS);
  const changes = new Changes();
  const walk = () => walkProgram(new Pass(catalog, budget, changes), program);
  let pass = walk();
  // The second pass knows from the start what the script changes later.
  if (changes.variables.size + changes.fields.size > 0) pass = walk();
  return [...pass.uses.drafts(pass), ...pass.doubts.drafts()];
}

function walkProgram(pass: Pass, program: Program): Pass {
  const globals = new Scope();
  // These have no declaration to identify them, but any lasting object will do.
  for (const [name, value] of [
    ["sdk", SDK],
    ["input", EXTERNAL],
  ] as const) {
    const isReassigned = pass.changes.variables.has(value);
    globals.variables.set(name, { value: isReassigned ? EXTERNAL : value, id: value, region: -1 });
  }

  executeBody(pass, program, new Scope(globals));
  const { returned, failures } = pass.frame;
  pass.isExcused = false;
  awaited(pass, has(returned, "function") ? call(pass, returned, [SDK, EXTERNAL]) : returned);
  for (const failure of failures) failure.isFatal = !failure.isExpected;

  pass.isExcused = true;
  for (const closure of pass.closures) {
    if (!pass.callCounts.has(closure.node)) invoke(pass, closure, [], UNKNOWN);
  }
  return pass;
}

function present(code: string, drafts: Draft[]): Finding[] {
  drafts.sort((a, b) => Number(b.isCertain) - Number(a.isCertain) || a.node.start - b.node.start);
  const findings = new Map<string, Finding>();
  for (const draft of drafts.slice(0, MAX_FINDINGS * 4)) {
    const { isCertain, node, about } = draft;
    const message = draft.message();
    if (findings.has(message)) continue;
    const meant = draft.meant?.() ?? [];
    const { line, column } = getLineInfo(code, node.start);
    findings.set(message, {
      certainty: isCertain ? "certain" : "likely",
      message,
      line,
      column: column + 1,
      ...(isCertain && draft.cause),
      ...(about.server !== undefined && { server: about.server }),
      ...(about.tool && { tool: about.tool.name }),
      ...(meant.length > 0 && { meant }),
    });
    if (findings.size === MAX_FINDINGS) break;
  }
  return [...findings.values()];
}
