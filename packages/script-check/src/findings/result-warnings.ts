// Collects likely mistakes in the use of results. They are reported after the walk, since later code
// can show that one was deliberate, as the fallback does in `r.items ?? r`.
import type { Node } from "acorn";
import { dataChoices, dataKeys, readerOf } from "../values/tool-result.js";
import type { Data } from "../values/value.js";
import { describeFamilies, list, nearest, quote, showName, step, suggest } from "../wording.js";
import type { Draft } from "./draft.js";

/** Fields that a result has only now and then. A script may test for one that was never seen. */
const OCCASIONAL = /error|warning/i;
const MAX_WARNINGS = 20;

type Warning = { node: Node; data: Data } & (
  | { kind: "field"; name: string }
  | { kind: "choice"; value: string }
  | { kind: "iterated" | "parsed" | "measured" | "numeric" }
);

export class ResultWarnings {
  /** Paths that the script alters, asks for by name, or has a working fallback for. */
  readonly dismissed = new Set<string>();
  /** Paths whose type the script examines. */
  readonly examined = new Set<string>();
  /** Paths of absent fields that the script tests for. */
  readonly tested = new Set<string>();
  /** Paths of fields that exist and are read, and of comparisons that can be true. */
  readonly confirmed = new Set<string>();
  readonly #warnings = new Map<string, Warning>();
  readonly #unawaited = new Map<object, Draft>();
  #globalWrite: Draft | undefined;

  /** Returns the key under which the warning can be dismissed. */
  add(warning: Warning): string {
    const key = warning.data.path + suffixOf(warning);
    if (!this.#warnings.has(key) && this.#warnings.size < MAX_WARNINGS)
      this.#warnings.set(key, warning);
    return key;
  }

  compare(data: Data, value: string, node: Node): void {
    const choices = dataChoices(data);
    if (choices?.includes(value)) this.confirmed.add(`${data.path}=${value}`).add(`${data.path}=`);
    else if (choices && value !== "") this.add({ kind: "choice", data, value, node });
  }

  unawaited(promise: object, use: string, node: Node): void {
    if (this.#unawaited.has(promise)) return;
    const message = () =>
      `${use} a promise. Add await, or await Promise.all(…) for a list of them.`;
    this.#unawaited.set(promise, { isCertain: false, node, about: {}, message });
  }

  globalWrite(name: string | undefined, node: Node): void {
    const shown = name === undefined ? "name" : quote(name);
    const message = () =>
      `What is put on globalThis ends with this script. store(${shown}, value) keeps JSON for a later load(${shown}).`;
    this.#globalWrite ??= { isCertain: false, node, about: {}, message };
  }

  drafts(): Draft[] {
    const drafts = [...this.#unawaited.values()].concat(this.#globalWrite ?? []);
    const mistyped = new Set<string>();
    for (const [key, warning] of this.#warnings) {
      const { data, node } = warning;
      if (this.dismissed.has(key) || this.dismissed.has(data.path)) continue;
      if (this.#isDeliberate(key, warning)) continue;
      // Taking a value for another type is one mistake, however often it shows.
      if (isAboutType(warning)) {
        // No test of its type makes a text the list that it holds.
        if (mistyped.has(data.path) || (this.examined.has(data.path) && !readerOf(data))) continue;
        mistyped.add(data.path);
      }
      const about = data.source.callee ?? {};
      drafts.push({ isCertain: false, node, about, message: () => describe(warning) });
    }
    return drafts;
  }

  #isDeliberate(key: string, warning: Warning): boolean {
    const { path, source } = warning.data;
    if (warning.kind === "choice") {
      // A script that handles values that were seen may also handle one that was not seen yet.
      // That is a mistake only if it looks like a typo for a value that the script does not handle.
      if (!source.isLearned || !this.confirmed.has(`${path}=`)) return false;
      const near = nearest(warning.value, dataChoices(warning.data) ?? []);
      return near === undefined || this.confirmed.has(`${path}=${near}`);
    }
    if (warning.kind !== "field") return false;
    const isTested = this.tested.has(key);
    const isOccasional = OCCASIONAL.test(warning.name) && (isTested || source.isLearned);
    if (!isTested && !isOccasional) return false;
    const near = nearest(warning.name, dataKeys(warning.data));
    if (near !== undefined) return this.confirmed.has(path + step(near));
    return isOccasional || path.endsWith(source.callee ? "()" : ")");
  }
}

function suffixOf(warning: Warning): string {
  if (warning.kind === "field") return step(warning.name);
  return warning.kind === "choice" ? `=${warning.value}` : ` ${warning.kind}`;
}

const isArrayMember = (name: string) => Object.hasOwn(Array.prototype, name) || /^\d+$/.test(name);

function isAboutType(warning: Warning): boolean {
  if (warning.kind !== "field") return warning.kind !== "choice";
  return !warning.data.families.includes("object") || isArrayMember(warning.name);
}

function describe(warning: Warning): string {
  const { data } = warning;
  const { path, families } = data;
  const { isLearned } = data.source;
  if (warning.kind === "choice") {
    const choices = dataChoices(data) ?? [];
    const near = nearest(warning.value, choices);
    const advice = near ? `Did you mean ${quote(near)}?` : `Values: ${list(choices, quote)}.`;
    return `${path} ${isLearned ? "was never seen to be" : "is never"} ${quote(warning.value)}. ${advice}`;
  }
  if (warning.kind === "field" && !isAboutType(warning)) {
    const name = showName(warning.name);
    const fact = isLearned ? `${name} was never seen in ${path}` : `${path} has no field ${name}`;
    return `${fact}. ${suggest(warning.name, dataKeys(data), "Fields")}`;
  }
  if (warning.kind === "numeric")
    return `${path} is a numeric string, so + joins it and < compares it as text. Use Number(…).`;
  const fact = `${path} ${isLearned ? "was only seen as" : "is"} ${describeFamilies(families)}`;
  if (warning.kind === "parsed") return `${fact}, already parsed. Drop JSON.parse.`;
  if (warning.kind === "measured")
    return `${fact}, so this reads its characters.${adviceOnType(data)}`;
  const effect = warning.kind === "field" ? `has no ${showName(warning.name)}` : "is not a list";
  return `${fact}, so it ${effect}.${adviceOnType(data)}`;
}

function adviceOnType(data: Data): string {
  if (data.families.includes("object")) {
    const keys = dataKeys(data);
    return keys.length > 0 ? ` Fields: ${list(keys, showName)}.` : " Use Object.values.";
  }
  if (data.families.includes("array")) return " Use the array itself, or its elements.";
  const reader = readerOf(data);
  return reader ? ` It holds ${reader === "JSON.parse" ? "JSON" : "data"}: use ${reader}.` : "";
}
