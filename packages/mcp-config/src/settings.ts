import { EntryProblem, quote } from "./errors.js";
import { type Field, groupSettings, type Setting } from "./keys.js";
import type { KeyPath } from "./types.js";
import { type Fields, isFields } from "./values.js";

/** Timers overflow past this. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

/** Typed access to one server's settings. A value of the wrong type is an `EntryProblem`. */
export class Settings {
  readonly #groups: Map<Setting, Field[]>;

  constructor(raw: Fields, warn: (problem: EntryProblem) => void) {
    this.#groups = groupSettings(raw, warn);
  }

  all(setting: Setting): Field[] {
    return this.#groups.get(setting) ?? [];
  }

  field(setting: Setting): Field | undefined {
    return this.all(setting).find(({ value }) => value !== "");
  }

  value(setting: Setting): unknown {
    return this.field(setting)?.value;
  }

  problem(setting: Setting, message: string): EntryProblem {
    return new EntryProblem(message, [this.field(setting)?.key ?? setting]);
  }

  text(setting: Setting): string | undefined {
    const value = this.value(setting);
    if (value === undefined || typeof value === "string") return value;
    throw this.problem(setting, "must be a string.");
  }

  flag(setting: Setting): boolean | undefined {
    const value = this.value(setting);
    if (value === undefined || typeof value === "boolean") return value;
    throw this.problem(setting, "must be true or false, without quotes.");
  }

  /** Zero means that there is no setting. */
  duration(setting: Setting, unitMs: number): number | undefined {
    const value = this.value(setting);
    if (value === undefined) return undefined;
    const amount = typeof value === "string" || typeof value === "number" ? Number(value) : -1;
    if (!(amount >= 0)) throw this.problem(setting, "must be a positive number, with no unit.");
    return Math.min(Math.ceil(amount * unitMs), MAX_TIMEOUT_MS) || undefined;
  }

  /** The items under every name of the setting. */
  list(setting: Setting): string[] | undefined {
    const fields = this.all(setting);
    if (fields.length === 0) return undefined;
    return fields.flatMap(({ key, value }) => {
      if (!Array.isArray(value))
        throw new EntryProblem('must be a list, such as ["a", "b"].', [key]);
      return value.map((item, index) => scalar(item, [key, index]));
    });
  }

  /** The pairs under every name of the setting. A null leaves its key out. */
  map(setting: Setting): Record<string, string> {
    const pairs = this.all(setting).flatMap(({ key, value }) => {
      if (Array.isArray(value) && value.length === 0) return [];
      if (!isFields(value)) {
        throw new EntryProblem(`must be an object, such as {${quote("NAME")}: "value"}.`, [key]);
      }
      return Object.entries(value)
        .filter(([, item]) => item !== null)
        .map(([name, item]) => [name, scalar(item, [key, name])]);
    });
    return Object.fromEntries(pairs);
  }
}

/** People write ports and flags without quotes. */
export function scalar(value: unknown, at: KeyPath): string {
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    throw new EntryProblem("is too long a number to keep its digits. Put it in quotes.", at);
  }
  if (typeof value === "object") throw new EntryProblem("must be a string.", at);
  return String(value);
}
