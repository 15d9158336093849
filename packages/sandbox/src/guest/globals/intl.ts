// Intl, and the methods of other built-ins that depend on a locale.
import type { FormatterKind } from "../../platform/formatters.js";
import { pack } from "../../platform/wire.js";
import { ask, facade } from "./ask.js";
import { collationFor } from "./collation.js";
import { createIntl } from "./intl-classes.js";
import { specOf } from "./intl-spec.js";

type Options = Record<string, unknown> | undefined;

const { isArray } = Array;

/** Letters whose case differs in each of the languages that have rules of their own. */
const CASE_PROBE = "Iİiάi\u0307Ìև";

function isSameList(a: unknown, b: unknown): boolean {
  if (!isArray(a) || !isArray(b) || a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** Calls in a loop mostly repeat their locale and options, so the last answer is kept. */
function bySpec<Value>(kind: FormatterKind, create: (spec: string) => Value) {
  let last: Value | undefined;
  let lastLocales: unknown;
  /** Names and values in turn. */
  let lastFields: unknown[] = [];

  return (locales: unknown, options: Options): Value => {
    const hasSameLocales = locales === lastLocales || isSameList(locales, lastLocales);
    if (last !== undefined && hasSameLocales && options !== null) {
      let at = 0;
      for (const name in options) {
        if (lastFields[at] === name && lastFields[at + 1] === options[name]) at += 2;
        else at = Number.NaN;
      }
      if (at === lastFields.length) return last;
    }
    const value = create(specOf(kind, locales, options));
    lastLocales = isArray(locales) ? [...locales] : locales;
    lastFields = [];
    for (const name in options) lastFields.push(name, options[name]);
    // An object can have changed by the next call.
    last = [locales, lastFields].flat().some((field) => Object(field) === field)
      ? undefined
      : value;
    return value;
  };
}

const collation = bySpec("Collator", collationFor);
const numberSpec = bySpec("NumberFormat", String);

function localeCompare(this: string, that: unknown, locales?: unknown, options?: Options): number {
  return collation(locales, options)(this, that);
}

function numberMethod(unbox: () => number | bigint) {
  return function (this: unknown, locales?: unknown, options?: Options) {
    return ask("format", numberSpec(locales, options), "format", [pack(unbox.call(this))]);
  };
}

function dateMethod(kind: FormatterKind) {
  const dateSpec = bySpec(kind, String);
  return function (this: Date, locales?: unknown, options?: Options) {
    const time = Date.prototype.getTime.call(this);
    if (Number.isNaN(time)) return "Invalid Date";
    return ask("format", dateSpec(locales, options), "format", [time]);
  };
}

function listToLocaleString(this: ArrayLike<number>, locales?: string, options?: Options): string {
  return Array.from(this, (item) => item?.toLocaleString(locales, options)).join();
}

function caseMethod(plain: "toLowerCase" | "toUpperCase") {
  const toUpper = plain === "toUpperCase";
  const converter = bySpec("Locale", (spec) => {
    const convert = (text: string) => ask("changeCase", spec, text, toUpper);
    return convert(CASE_PROBE) === CASE_PROBE[plain]() ? (text: string) => text[plain]() : convert;
  });
  return function (this: string, locales?: unknown): string {
    return converter(locales, undefined)(`${this}`);
  };
}

export default facade({
  Intl: createIntl(),
  localeCompare,
  toLocaleLowerCase: caseMethod("toLowerCase"),
  toLocaleUpperCase: caseMethod("toUpperCase"),
  toLocaleDateString: dateMethod("toLocaleDateString"),
  toLocaleTimeString: dateMethod("toLocaleTimeString"),
  // Each type's toLocaleString.
  Number: numberMethod(Number.prototype.valueOf),
  BigInt: numberMethod(BigInt.prototype.valueOf),
  Date: dateMethod("toLocaleString"),
  Array: listToLocaleString,
  TypedArray: listToLocaleString,
});
