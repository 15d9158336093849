// References in our own dialect. `from-host.ts` rewrites those of the hosts into these.

/** `${name}` or `${kind:name}`, either with `:-fallback`. */
export const REFERENCE = /\$\{(?:([a-zA-Z]+):(?!-))?((?:(?!:-)[^{}])*)(?::-([^{}]*))?\}/g;

const VARIABLE_NAME = /^[A-Za-z_]\w*$/;

export const PLACES = [
  "workspaceFolder",
  "workspaceFolderBasename",
  "userHome",
  "pathSeparator",
] as const;

export type Place = (typeof PLACES)[number];

export type Reference =
  | { kind: "env" | "optional" | "input" | "keyring" | "file"; name: string; fallback?: string }
  | { kind: "place"; name: Place };

export type Part = string | Reference;

/** Undefined for braces that mean nothing to us, such as a shell's `${1}` or `${name%.txt}`. */
export function readReference([, kind, name = "", fallback]: RegExpMatchArray): Part | undefined {
  if (kind === undefined) {
    if (name === "$" && fallback === undefined) return "$";
    const place = PLACES.find((known) => known === name);
    if (place) return { kind: "place", name: place };
    return VARIABLE_NAME.test(name) ? { kind: "env", name, fallback } : undefined;
  }
  const known = (["env", "optional", "input", "keyring", "file"] as const).find((k) => k === kind);
  return known && name !== "" ? { kind: known, name, fallback } : undefined;
}

/** Cuts `text` at each match that `read` understands. */
export function split(
  text: string,
  pattern: RegExp,
  read: (match: RegExpExecArray) => Part | undefined,
): Part[] {
  const parts: Part[] = [];
  let end = 0;
  for (const match of text.matchAll(pattern)) {
    const part = read(match);
    if (part === undefined) continue;
    parts.push(text.slice(end, match.index), part);
    end = match.index + match[0].length;
  }
  return [...parts, text.slice(end)];
}

export function parseTemplate(text: string): Part[] {
  return split(text, REFERENCE, readReference);
}

/** The inverse of `parseTemplate`. Text that would read as a reference has its `$` escaped. */
export function printTemplate(parts: Part[]): string {
  let printed = "";
  let literal = "";
  const escaped = () => literal.replaceAll("${", () => "${$}{");
  for (const part of parts) {
    if (typeof part === "string") {
      literal += part;
    } else {
      printed += escaped() + printReference(part);
      literal = "";
    }
  }
  return printed + escaped();
}

function printReference(reference: Reference): string {
  if (reference.kind === "place") return `\${${reference.name}}`;
  const { kind, name, fallback } = reference;
  const short = kind === "env" && VARIABLE_NAME.test(name) && !PLACES.some((p) => p === name);
  return `\${${short ? "" : `${kind}:`}${name}${fallback === undefined ? "" : `:-${fallback}`}}`;
}

/** The environment variable that supplies a reference. We can neither prompt nor open a keyring. */
export function variableFor({ kind, name }: Reference): string | undefined {
  if (kind === "env" || kind === "optional") return name;
  if (kind === "place" || kind === "file") return undefined;
  return `MCP_SCRIPT_${kind}_${name}`.toUpperCase().replace(/\W/g, "_");
}
