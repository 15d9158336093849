// Collects the names and calls that a script uses on `sdk`. They are checked after the walk, since
// later code can still test for a name or change a constant.
import type { AnyNode } from "acorn";
import { findProblems } from "../arguments/check.js";
import { describeProblem, misspeltKey } from "../arguments/problems.js";
import { nodeAt, StaticArguments } from "../arguments/static-arguments.js";
import type { Budget } from "../budget.js";
import { findTool, namesIn } from "../names.js";
import type { CheckCatalog } from "../types.js";
import type { Callee, Failure, Missing, Site } from "../values/value.js";
import { list, nearest, quote, suggest } from "../wording.js";
import type { Draft } from "./draft.js";

/** Tools after which a server may list more tools than it does now. */
const ADDS_TOOLS =
  /enable|activate|install|register|toolset|(?:add|load|create|use).?(?:tool|server)/i;
const MAX_PROBLEMS_PER_CALL = 10;

interface NameUse extends Failure {
  missing: Missing;
  mayAppear: boolean;
}

interface Call extends Failure {
  callee: Callee;
  args: AnyNode | undefined;
  site: Site;
}

const keyOf = ({ owner, name }: Missing) => `${owner.label} ${name}`;

export class SdkUses {
  /** Whether the script lists servers or tools itself. If so, no name is reported. */
  isEnumerated = false;
  readonly arguments: StaticArguments;
  readonly #catalog: CheckCatalog;
  readonly #budget: Budget;
  readonly #probed = new Set<string>();
  readonly #mayAddTools = new Set<string | undefined>();
  readonly #names: NameUse[] = [];
  readonly #calls: Call[] = [];

  constructor(catalog: CheckCatalog, budget: Budget) {
    this.arguments = new StaticArguments(budget);
    this.#catalog = catalog;
    this.#budget = budget;
  }

  /** Notes that the script tests whether the name exists, so it is not reported. */
  probe(missing: Missing): void {
    this.#probed.add(keyOf(missing));
  }

  noteCall({ server, tool }: Callee): void {
    if (ADDS_TOOLS.test(tool.name)) this.#mayAddTools.add(server);
  }

  addMissing(missing: Missing): Failure {
    const use = { isFatal: false, missing, mayAppear: this.#mayAddTools.has(missing.owner.server) };
    this.#names.push(use);
    return use;
  }

  addCall(callee: Callee, args: AnyNode | undefined, site: Site): Failure {
    this.arguments.discountUses(args, site.scope);
    const call = { isFatal: false, callee, args, site };
    this.#calls.push(call);
    return call;
  }

  drafts(): Draft[] {
    return [...this.#checkNames(), ...this.#calls.flatMap((call) => this.#checkCall(call))];
  }

  #checkNames(): Iterable<Draft> {
    const drafts = new Map<string, Draft>();
    for (const { missing, isFatal, mayAppear } of this.isEnumerated ? [] : this.#names) {
      const key = keyOf(missing);
      if (this.#probed.has(key)) continue;
      const draft: Draft = drafts.get(key) ?? {
        isCertain: true,
        node: missing.node,
        about: missing.owner,
        cause: {
          fault: missing.owner.server === undefined ? "unknown server" : "unknown tool",
          name: missing.name,
        },
        message: () => describeMissing(this.#catalog, missing),
        meant: () => toolsMeant(this.#catalog, missing),
      };
      // One use that expects failure may be the test that guards the others.
      draft.isCertain &&= isFatal && !mayAppear;
      drafts.set(key, draft);
    }
    return drafts.values();
  }

  #checkCall({ callee, args, site, isFatal }: Call): Draft[] {
    const value = args && this.arguments.evaluate(args, site.scope);
    const all = findProblems(callee.tool, value, this.#budget, true);
    const problems = all.slice(0, MAX_PROBLEMS_PER_CALL);
    // Each problem costs a search for a similar name.
    this.#budget.spend(problems.length * 100);
    const explained = new Set<unknown>(problems.map(misspeltKey));
    const { callee: target } = site.node;
    const name = target.type === "MemberExpression" ? target.property : target;
    return problems
      .filter(({ kind, path }) => kind !== "undeclared" || !explained.has(path.at(-1)))
      .map((problem) => ({
        isCertain: isFatal && problem.kind !== "undeclared",
        node: args ? nodeAt(args, problem.path) : name,
        about: callee,
        cause: { fault: "arguments" },
        message: () => `${callee.label}: ${describeProblem(problem)}`,
      }));
  }
}

/** The tools of that very name on other servers, then the nearest name on this one. */
function toolsMeant(catalog: CheckCatalog, { owner, name }: Missing): Callee[] {
  const elsewhere = catalog.servers().flatMap((server) => findTool(catalog, server, name) ?? []);
  if (owner.server === undefined) return elsewhere;
  const near = nearest(name, [...namesIn(catalog, owner.server).aliases.values()]);
  const here = near === undefined ? undefined : findTool(catalog, owner.server, near);
  return here ? [...elsewhere, here] : elsewhere;
}

function describeMissing(catalog: CheckCatalog, missing: Missing): string {
  const { owner, name } = missing;
  const isTool = owner.server !== undefined;
  const fact = `${owner.label} has no ${isTool ? "tool" : "server"} ${quote(name)}.`;
  const meant = toolsMeant(catalog, missing);
  if (meant.some(({ server }) => server !== owner.server)) {
    return `${fact} Did you mean ${list(meant, ({ label }) => label).replaceAll(", ", " or ")}?`;
  }
  const aliases = [...namesIn(catalog, owner.server).aliases.values()];
  return `${fact} ${suggest(name, aliases, isTool ? "Tools" : "Servers")}`;
}
