import type { Tool } from "@x/mcp-connection";
import { type NameTable, possibleAliases } from "@x/sdk-names";

/**
 * Rules are `server.tool` patterns in which `*` stands for any text; a server alone means all its
 * tools. `deny` always wins. `ask` wins too, unless an `allow` rule is narrower: it spells out
 * more of one name and no less of the other.
 */
export interface Policy {
  allow?: readonly string[] | undefined;
  ask?: readonly string[] | undefined;
  deny?: readonly string[] | undefined;
  /** Denies every tool that does not declare itself read-only. */
  readOnly?: boolean | undefined;
}

/** `destructive` is the default's "ask", for a tool that no rule covers. */
export type Verdict = "allow" | "ask" | "destructive" | "deny";

/** The ways in which a rule can write one name. */
export interface Spellings {
  /** The name and its alias. Only these can allow. */
  exact: readonly string[];
  /** With the aliases that it would have if its siblings changed, so that no restriction lapses then. */
  all: readonly string[];
}

export function spellingsOf(name: string, siblings: NameTable): Spellings {
  const alias = siblings.aliases.get(name) ?? name;
  if (alias === name) return { exact: [name], all: [name] };
  const others = possibleAliases(name).filter((other) => !siblings.aliases.has(other));
  return { exact: [name, alias], all: [name, alias, ...others] };
}

export function isReadOnly({ annotations }: Tool): boolean {
  return annotations?.readOnlyHint === true && annotations.destructiveHint !== true;
}

/** The server says that the tool writes. Of a tool without annotations, that is only possible. */
export function isMarkedWrite(tool: Tool): boolean {
  const { readOnlyHint, destructiveHint } = tool.annotations ?? {};
  return !isReadOnly(tool) && (readOnlyHint === false || typeof destructiveHint === "boolean");
}

/** How many characters of each name a rule spells out. */
type Precision = [server: number, tool: number];

export function decide(policy: Policy, tool: Tool, servers: Spellings, tools: Spellings): Verdict {
  const matching = (patterns: readonly string[] = [], spelt: keyof Spellings = "all") =>
    patterns
      .map((pattern) => match(pattern, servers[spelt], tools[spelt]))
      .filter((found) => found !== undefined);
  if (matching(policy.deny).length > 0 || (policy.readOnly && !isReadOnly(tool))) return "deny";
  const allowing = matching(policy.allow, "exact");
  if (matching(policy.ask).some((ask) => !allowing.some((allow) => isNarrower(allow, ask))))
    return "ask";
  return allowing.length === 0 && tool.annotations?.destructiveHint === true
    ? "destructive"
    : "allow";
}

type Names = readonly string[];

export function ruleMatches(pattern: string, servers: Names, tools: Names): boolean {
  return match(pattern, servers, tools) !== undefined;
}

function isNarrower([server, tool]: Precision, [otherServer, otherTool]: Precision): boolean {
  return server >= otherServer && tool >= otherTool && server + tool > otherServer + otherTool;
}

/** Names hold dots too, so each dot is tried as the separator. No `*` reaches across it. */
function match(pattern: string, servers: Names, tools: Names): Precision | undefined {
  const fits = (glob: string, names: Names) => names.some((name) => globMatches(glob, name));
  for (let dot = pattern.indexOf("."); dot !== -1; dot = pattern.indexOf(".", dot + 1)) {
    const [server, tool] = [pattern.slice(0, dot), pattern.slice(dot + 1)];
    if (fits(server, servers) && fits(tool, tools))
      return [literalLength(server), literalLength(tool)];
  }
  const isServer = pattern.includes(".") ? servers.includes(pattern) : fits(pattern, servers);
  return isServer ? [literalLength(pattern), 0] : undefined;
}

function globMatches(glob: string, name: string): boolean {
  const [first = "", ...rest] = glob.split("*");
  const last = rest.pop();
  if (last === undefined) return name === first;
  if (!name.startsWith(first)) return false;
  let at = first.length;
  for (const part of rest) {
    const found = name.indexOf(part, at);
    if (found === -1) return false;
    at = found + part.length;
  }
  return name.length - last.length >= at && name.endsWith(last);
}

function literalLength(pattern: string): number {
  return pattern.replaceAll("*", "").length;
}
