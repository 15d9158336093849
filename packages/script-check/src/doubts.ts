// Likely faults in the use of results. They are judged last, when all probing has been seen.
import type { Node } from "acorn";
import { dataChoices, dataKeys } from "./data.js";
import type { Draft } from "./pass.js";
import { ARRAY, describeTypes, OBJECT, STRING } from "./shape.js";
import type { Data } from "./values.js";
import { list, nearest, quote, showName, step, suggest } from "./wording.js";

/** Fields that a result has only now and then, so that testing for them is no guess. */
const OCCASIONAL = /error|warning/i;
const MAX_DOUBTS = 20;

type Doubt = { node: Node; data: Data } & (
  | { kind: "field"; name: string }
  | { kind: "choice"; value: string }
  | { kind: "iterated" | "parsed" }
);

export class Doubts {
  /** Paths that the script alters, asks for by name, or has a working fallback for. */
  readonly dismissed = new Set<string>();
  /** Paths whose type the script examines. */
  readonly examined = new Set<string>();
  /** Paths of absent fields that the script tests for. */
  readonly tested = new Set<string>();
  /** Paths of fields that exist and are read, and of comparisons that can be true. */
  readonly confirmed = new Set<string>();
  readonly #doubts = new Map<string, Doubt>();
  readonly #unawaited = new Map<object, Draft>();

  /** Returns the key under which the doubt can be dismissed. */
  add(doubt: Doubt): string {
    const key = doubt.data.path + suffixOf(doubt);
    if (!this.#doubts.has(key) && this.#doubts.size < MAX_DOUBTS) this.#doubts.set(key, doubt);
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

  drafts(): Draft[] {
    const drafts = [...this.#unawaited.values()];
    const mistyped = new Set<string>();
    for (const [key, doubt] of this.#doubts) {
      const { data, node } = doubt;
      if (this.dismissed.has(key) || this.dismissed.has(data.path)) continue;
      if (this.#isDeliberate(key, doubt)) continue;
      // Taking a value for another type is one mistake, however often it shows.
      if (isAboutType(doubt)) {
        if (mistyped.has(data.path) || this.examined.has(data.path)) continue;
        mistyped.add(data.path);
      }
      const about = data.source.callee;
      drafts.push({ isCertain: false, node, about, message: () => describe(doubt) });
    }
    return drafts;
  }

  #isDeliberate(key: string, doubt: Doubt): boolean {
    const { path, source } = doubt.data;
    if (doubt.kind === "choice") {
      // Beside cases that do occur, an unseen one is foresight, unless it misspells an unhandled one.
      if (!source.isLearned || !this.confirmed.has(`${path}=`)) return false;
      const near = nearest(doubt.value, dataChoices(doubt.data) ?? []);
      return near === undefined || this.confirmed.has(`${path}=${near}`);
    }
    if (doubt.kind !== "field") return false;
    const isTested = this.tested.has(key);
    const isOccasional = OCCASIONAL.test(doubt.name) && (isTested || source.isLearned);
    if (!isTested && !isOccasional) return false;
    const near = nearest(doubt.name, dataKeys(doubt.data));
    if (near !== undefined) return this.confirmed.has(path + step(near));
    return isOccasional || path.endsWith("()");
  }
}

function suffixOf(doubt: Doubt): string {
  if (doubt.kind === "field") return step(doubt.name);
  return doubt.kind === "choice" ? `=${doubt.value}` : ` ${doubt.kind}`;
}

const isOfArrays = (name: string) => Object.hasOwn(Array.prototype, name) || /^\d+$/.test(name);

function isAboutType(doubt: Doubt): boolean {
  if (doubt.kind !== "field") return doubt.kind !== "choice";
  return !(doubt.data.types & OBJECT) || isOfArrays(doubt.name);
}

function describe(doubt: Doubt): string {
  const { data } = doubt;
  const { path, types } = data;
  const { isLearned } = data.source;
  if (doubt.kind === "choice") {
    const choices = dataChoices(data) ?? [];
    const near = nearest(doubt.value, choices);
    const advice = near ? `Did you mean ${quote(near)}?` : `Values: ${list(choices, quote)}.`;
    return `${path} ${isLearned ? "was never seen to be" : "is never"} ${quote(doubt.value)}. ${advice}`;
  }
  if (doubt.kind === "field" && !isAboutType(doubt)) {
    const name = showName(doubt.name);
    const fact = isLearned ? `${name} was never seen in ${path}` : `${path} has no field ${name}`;
    return `${fact}. ${suggest(doubt.name, dataKeys(data), "Fields")}`;
  }
  const fact = `${path} ${isLearned ? "was only seen as" : "is"} ${describeTypes(types)}`;
  if (doubt.kind === "parsed") return `${fact}, already parsed. Drop JSON.parse.`;
  const effect = doubt.kind === "field" ? `has no ${showName(doubt.name)}` : "is not a list";
  return `${fact}, so it ${effect}.${adviceOnType(data)}`;
}

function adviceOnType(data: Data): string {
  if (data.types & OBJECT) {
    const keys = dataKeys(data);
    return keys.length > 0 ? ` Fields: ${list(keys, showName)}.` : " Use Object.values.";
  }
  if (data.types & ARRAY) return " Use the array itself, or its elements.";
  const holdsJson = data.types & STRING && data.shapes.some(({ content }) => content);
  return holdsJson ? " It holds JSON: use JSON.parse." : "";
}
