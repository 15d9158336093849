import type { Tool } from "@x/mcp-connection";
import { type Fields, fieldsOf, isFields, listOf } from "../../values.js";
import type { HostFiles } from "../files.js";
import type { HostServer } from "../types.js";

export interface Layer<Scope = "system" | "user" | "project" | "local"> {
  path: string;
  scope: Scope;
  document: Fields;
}

export const layerReader =
  (files: HostFiles) =>
  (scope: Layer["scope"], path: string): Layer => ({ scope, path, document: files.read(path) });

/** Stands for a server's tools before they are known. */
export const ANY_TOOL: Tool = { name: "any", inputSchema: { type: "object" } };

export const textsOf = (value: unknown) =>
  [value ?? []].flat().filter((item) => typeof item === "string");

export function pick(fields: Fields, keys: string): Fields {
  const wanted = keys.split(" ");
  return Object.fromEntries(Object.entries(fields).filter(([key]) => wanted.includes(key)));
}

/** Later objects win, key by key at any depth. A key keeps the position where it first stood. */
export function merged(documents: readonly Fields[]): Fields {
  const result = new Map<string, unknown>();
  for (const [key, value] of documents.flatMap(Object.entries)) {
    const old = result.get(key);
    result.set(key, isFields(old) && isFields(value) ? merged([old, value]) : value);
  }
  return Object.fromEntries(result);
}

/** The words before `--`, after which nothing is an option. */
export function optionsIn(args: readonly string[] = []): readonly string[] {
  return args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
}

/** The values of `--flag value` and `--flag=value`. With `many`, a flag takes words up to the next flag. */
export function flagValues(args: readonly string[] | undefined, flags: string, many = false) {
  const names = flags.split(" ");
  let isOpen = false;
  return optionsIn(args).flatMap((word) => {
    if (word.startsWith("-")) {
      isOpen = names.includes(word);
      const flag = names.find((name) => word.startsWith(`${name}=`));
      return flag ? [word.slice(flag.length + 1)] : [];
    }
    const values = isOpen ? [word] : [];
    isOpen &&= many;
    return values;
  });
}

/**
 * Finds the hook that watches a tool, by the name that the host gives it. A hook sees only our own
 * tools once the server is behind us. One that watches every tool counts only if it can block.
 */
export function hookGuard(
  sources: readonly { path: string; document: Fields }[],
  events: { blocking: string[]; other: string[] },
) {
  const hooks = sources.flatMap(({ path, document }) =>
    [...events.blocking, ...events.other].flatMap((event) =>
      listOf(fieldsOf(document.hooks)[event])
        .map((group) => String(fieldsOf(group).matcher ?? ""))
        .filter((matcher) => events.blocking.includes(event) || !/^(|\*|\.\*)$/.test(matcher))
        .map((matcher) => ({ matcher, reason: `a ${event} hook in ${path} watches its tools` })),
    ),
  );
  return (prefix: string, name: string) =>
    hooks.find(({ matcher }) => matcher.includes(prefix) || hookMatches(matcher, name))?.reason;
}

function hookMatches(matcher: string, name: string): boolean {
  if (matcher === "" || matcher === "*") return true;
  if (/^[\w|-]+$/.test(matcher)) return matcher.split("|").includes(name);
  try {
    return new RegExp(matcher).test(name);
  } catch {
    return false;
  }
}

/** The front matter of each Markdown file, where agents and skills list their tools. */
export function frontMatters(files: HostFiles, paths: readonly string[]) {
  return paths.map((path) => ({
    path,
    text: /^\uFEFF?---\r?\n(.*?)\n---/s.exec(files.text(path))?.[1] ?? "",
  }));
}

export const namedBy = (path: string | undefined) =>
  path && `${path} has rules of its own for its tools`;

/** Whether `text` has `name` in it, and not just as the start or the end of a longer name. */
export function mentions(text: string, name: string): boolean {
  const literal = name.replace(/[^\w]/g, "\\$&");
  return new RegExp(`(?<![a-z\\d-])${literal}(?![a-z\\d-])`, "i").test(text);
}

export const ADMINISTERED = "an administrator controls which servers run";

/** Adds the servers of a project's file that the host does not read, so that a plan can name them. */
export function withUntrusted(servers: HostServer[], path: string, list: unknown): HostServer[] {
  const names = Object.keys(fieldsOf(list)).filter((name) => !servers.some((s) => s.name === name));
  const off = "you have not trusted this folder there";
  return [
    ...servers,
    ...names.map((name) => ({ name, scope: "project" as const, path, raw: {}, off })),
  ];
}
