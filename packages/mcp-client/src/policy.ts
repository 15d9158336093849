import type { Tool } from "@x/mcp-connection";

/**
 * Rules are `server.tool` patterns in which `*` stands for any text; a server alone means all its
 * tools. `deny` always wins. Between `ask` and `allow` the longer pattern wins, then `ask`.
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

export function decide(policy: Policy, tool: Tool, servers: Spellings, tools: Spellings): Verdict {
  const weight = (patterns: readonly string[] = []) =>
    Math.max(
      -1,
      ...patterns.filter((pattern) => ruleMatches(pattern, servers, tools)).map(literalLength),
    );
  if (weight(policy.deny) >= 0 || (policy.readOnly && !isReadOnly(tool))) return "deny";
  const [ask, allow] = [weight(policy.ask), weight(policy.allow)];
  if (ask >= 0 || allow >= 0) return ask >= allow ? "ask" : "allow";
  return tool.annotations?.destructiveHint === true ? "destructive" : "allow";
}

/** Names hold dots too, so each dot is tried as the separator. No `*` reaches across it. */
export function ruleMatches(pattern: string, servers: Spellings, tools: Spellings): boolean {
  const fits = (glob: string, names: Spellings) => names.some((name) => globMatches(glob, name));
  for (let dot = pattern.indexOf("."); dot !== -1; dot = pattern.indexOf(".", dot + 1)) {
    if (fits(pattern.slice(0, dot), servers) && fits(pattern.slice(dot + 1), tools)) return true;
  }
  return pattern.includes(".") ? servers.includes(pattern) : fits(pattern, servers);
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
  return pattern.replace(/[*.]/g, "").length;
}
