import type { Tool } from "@x/mcp-connection";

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

/** A name as its server has it and as scripts write it. A rule may use either. */
export type Spellings = readonly string[];

export function isReadOnly({ annotations }: Tool): boolean {
  return annotations?.readOnlyHint === true && annotations.destructiveHint !== true;
}

/** How many characters of each name a rule spells out. */
type Precision = [server: number, tool: number];

export function decide(policy: Policy, tool: Tool, servers: Spellings, tools: Spellings): Verdict {
  const matching = (patterns: readonly string[] = []) =>
    patterns
      .map((pattern) => match(pattern, servers, tools))
      .filter((found) => found !== undefined);
  if (matching(policy.deny).length > 0 || (policy.readOnly && !isReadOnly(tool))) return "deny";
  const allowing = matching(policy.allow);
  if (matching(policy.ask).some((ask) => !allowing.some((allow) => isNarrower(allow, ask))))
    return "ask";
  return allowing.length === 0 && tool.annotations?.destructiveHint === true
    ? "destructive"
    : "allow";
}

export function ruleMatches(pattern: string, servers: Spellings, tools: Spellings): boolean {
  return match(pattern, servers, tools) !== undefined;
}

function isNarrower([server, tool]: Precision, [otherServer, otherTool]: Precision): boolean {
  return server >= otherServer && tool >= otherTool && server + tool > otherServer + otherTool;
}

/** Names hold dots too, so each dot is tried as the separator. No `*` reaches across it. */
function match(pattern: string, servers: Spellings, tools: Spellings): Precision | undefined {
  const fits = (glob: string, names: Spellings) => names.some((name) => globMatches(glob, name));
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
