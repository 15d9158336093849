// Faults in names and arguments. They are judged last, when all probing and mutation has been seen.
import type { AnyNode } from "acorn";
import { findProblems } from "./arguments.js";
import { findTool, namesIn } from "./names.js";
import type { Draft, Pass } from "./pass.js";
import { describeProblem, misspeltKey } from "./problems.js";
import type { Site } from "./sdk.js";
import type { CheckCatalog } from "./types.js";
import type { Callee, Failure, Missing } from "./values.js";
import { list, nearest, quote, suggest } from "./wording.js";
import { nodeAt, writtenValue } from "./written.js";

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
  /** Whether the script finds out for itself which names there are. */
  isExplored = false;
  readonly #probed = new Set<string>();
  readonly #growing = new Set<string | undefined>();
  readonly #names: NameUse[] = [];
  readonly #calls: Call[] = [];

  probe(missing: Missing): void {
    this.#probed.add(keyOf(missing));
  }

  noteCall({ server, tool }: Callee): void {
    if (ADDS_TOOLS.test(tool.name)) this.#growing.add(server);
  }

  addMissing(missing: Missing): Failure {
    const use = { isFatal: false, missing, mayAppear: this.#growing.has(missing.owner.server) };
    this.#names.push(use);
    return use;
  }

  addCall(callee: Callee, args: AnyNode | undefined, site: Site): Failure {
    const call = { isFatal: false, callee, args, site };
    this.#calls.push(call);
    return call;
  }

  drafts(pass: Pass): Draft[] {
    return [...this.#nameDrafts(pass.catalog), ...this.#calls.flatMap((call) => judge(pass, call))];
  }

  #nameDrafts(catalog: CheckCatalog): Iterable<Draft> {
    const drafts = new Map<string, Draft>();
    for (const { missing, isFatal, mayAppear } of this.isExplored ? [] : this.#names) {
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
        message: () => describeMissing(catalog, missing),
        meant: () =>
          toolsMeant(catalog, missing).map(({ server, tool }) => ({ server, tool: tool.name })),
      };
      // One use that expects failure may be the test that guards the others.
      draft.isCertain &&= isFatal && !mayAppear;
      drafts.set(key, draft);
    }
    return drafts.values();
  }
}

function judge(pass: Pass, { callee, args, site, isFatal }: Call): Draft[] {
  const value = args && writtenValue(pass, args, site.scope);
  const problems = findProblems(callee.tool, value, pass.budget, true).slice(
    0,
    MAX_PROBLEMS_PER_CALL,
  );
  // Comparing names is the dearest thing done for a problem.
  pass.budget.spend(problems.length * 100);
  const explained = new Set<unknown>(problems.map(misspeltKey));
  const { callee: target } = site.node;
  const name = target.type === "MemberExpression" ? target.property : target;
  return problems
    .filter(({ kind, path }) => kind !== "stray" || !explained.has(path.at(-1)))
    .map((problem) => ({
      isCertain: isFatal && problem.kind !== "stray",
      node: args ? nodeAt(args, problem.path) : name,
      about: callee,
      cause: { fault: "arguments" },
      message: () => `${callee.label}: ${describeProblem(problem)}`,
    }));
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
