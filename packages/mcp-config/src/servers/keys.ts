import { nearestName } from "@x/sdk-names";
import { EntryProblem, quote } from "../errors.js";
import { type Fields, foldKey, isFields } from "../values.js";
import { SETTINGS, type Setting } from "./schema.js";

/** The other names that hosts give a setting. */
const ALIASES: Partial<Record<Setting, string[]>> = {
  type: ["transport", "transportType"],
  env: ["environment"],
  cwd: ["workingDir", "workingDirectory"],
  url: ["serverUrl", "baseUrl"],
  headers: ["httpHeaders"],
  oauth: ["auth"],
  enabledTools: ["includeTools", "allowedTools", "allowTools"],
  disabledTools: ["excludeTools", "blockedTools", "deniedTools", "denyTools", "disallowedTools"],
  enabled: ["isActive"],
  alwaysAllow: ["autoApprove"],
};

/** Ignoring a misspelling of one of these would expose what the user meant to hide. */
const RESTRICTIONS: Setting[] = [
  "enabled",
  "disabled",
  "quarantined",
  "enabledTools",
  "disabledTools",
];

/** Keys that mean something to a host and nothing to a connection. */
const IGNORED = new Set(
  "name description trust source dev gallery version required created updated".split(" "),
);

const SPELLINGS = (Object.keys(SETTINGS) as Setting[]).flatMap((setting) =>
  [setting, ...(ALIASES[setting] ?? [])].map((spelling) => [spelling, setting] as const),
);
const KNOWN_KEYS = SPELLINGS.map(([spelling]) => spelling);
const BY_FOLDED_KEY = new Map(SPELLINGS.map(([spelling, setting]) => [foldKey(spelling), setting]));

/**
 * The known key that `key` is a typo of. Being similar is not enough: hosts have keys of their own,
 * and `allowedHosts` must not pass for a misspelt `allowedTools`.
 */
export function intendedKey(key: string, known: readonly string[]): string | undefined {
  if (key.length > 40) return undefined;
  return nearestName(key, known, { maxEdits: key.length > 5 ? 2 : 1 });
}

export function isServer(value: unknown): boolean {
  const keys = ["command", "url", "serverUrl", "httpUrl"];
  return isFields(value) && keys.some((key) => key in value && !isFields(value[key]));
}

/** A value, and its key as the file spells it. */
export interface Field {
  key: string;
  value: unknown;
}

/** Sorts an entry's keys by setting, whatever their case. A null counts as absent. */
export function groupSettings(raw: Fields, warn: (problem: EntryProblem) => void) {
  const groups = new Map<Setting, Field[]>();
  for (const [key, value] of Object.entries(raw)) {
    if (value === null || IGNORED.has(key) || !/^\s*[a-z]/i.test(key)) continue;
    const setting = BY_FOLDED_KEY.get(foldKey(key));
    if (setting) {
      groups.set(setting, [...(groups.get(setting) ?? []), { key, value }]);
      continue;
    }
    if (isServer(value)) {
      warn(
        new EntryProblem("looks like a server inside another. Check the braces before it.", [key]),
      );
      continue;
    }
    const meant = intendedKey(key, KNOWN_KEYS);
    if (meant) {
      const problem = new EntryProblem(`is not a known key. Did you mean ${quote(meant)}?`, [key]);
      if (RESTRICTIONS.some((name) => name === BY_FOLDED_KEY.get(foldKey(meant)))) throw problem;
      warn(problem);
    } else if (
      /tool|(white|black|allow|deny|block).?list|^(in|ex)clude$|^(allow|deny)$/i.test(key)
    ) {
      const fix = 'To filter tools, use "enabledTools" or "disabledTools".';
      if (typeof value === "object") warn(new EntryProblem(`is not read. ${fix}`, [key]));
    }
  }
  return groups;
}
