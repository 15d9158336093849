import { EntryProblem, quote } from "./errors.js";
import { library } from "./lazy.js";
import { type Fields, isFields } from "./values.js";

/** Each setting of a server, with the other names that hosts give it. */
const SETTINGS = {
  command: [],
  args: [],
  env: ["environment"],
  envFile: [],
  envVars: [],
  cwd: ["workingDir", "workingDirectory"],
  baseDir: [],
  type: ["transport", "transportType"],
  url: ["serverUrl", "baseUrl"],
  httpUrl: [],
  headers: ["httpHeaders"],
  envHttpHeaders: [],
  bearerToken: [],
  bearerTokenEnvVar: [],
  oauth: ["auth"],
  scopes: [],
  protocol: [],
  enabled: ["isActive"],
  disabled: [],
  quarantined: [],
  enabledTools: ["includeTools", "allowedTools", "allowTools"],
  disabledTools: ["excludeTools", "blockedTools", "deniedTools", "denyTools", "disallowedTools"],
  tools: [],
  timeout: [],
  toolTimeoutMs: [],
  toolTimeoutSec: [],
  startupTimeoutMs: [],
  startupTimeoutSec: [],
  alwaysAllow: ["autoApprove"],
  headersHelper: [],
  authProviderType: [],
  sandboxEnabled: [],
  isolation: [],
  settings: [],
} satisfies Record<string, string[]>;

export type Setting = keyof typeof SETTINGS;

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

const fold = (key: string) => key.toLowerCase().replace(/[\s_-]/g, "");

const SPELLINGS = Object.entries(SETTINGS).flatMap(([setting, others]) =>
  [setting, ...others].map((spelling) => [spelling, setting as Setting] as const),
);
const BY_FOLDED_KEY = new Map(SPELLINGS.map(([spelling, setting]) => [fold(spelling), setting]));

/** The known key that `key` is a slip of the hand away from. */
export function intendedKey(key: string, known: readonly string[]): string | undefined {
  if (key.length > 40) return undefined;
  const { distance } = library("fastest-levenshtein");
  const letters = (text: string) => [...fold(text)].sort().join("");
  let best: string | undefined;
  let limit = key.length > 5 ? 2 : 1;
  for (const candidate of known) {
    const edits = distance(fold(key), fold(candidate));
    const swapped = edits === 2 && letters(key) === letters(candidate);
    if (edits <= limit || (swapped && !best)) [best, limit] = [candidate, edits - 1];
  }
  return best;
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
    const setting = BY_FOLDED_KEY.get(fold(key));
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
    const meant = intendedKey(
      key,
      SPELLINGS.map(([spelling]) => spelling),
    );
    if (meant) {
      const problem = new EntryProblem(`is not a known key. Did you mean ${quote(meant)}?`, [key]);
      if (RESTRICTIONS.some((name) => name === BY_FOLDED_KEY.get(fold(meant)))) throw problem;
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
