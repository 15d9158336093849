import * as v from "valibot";
import { EntryProblem } from "../errors.js";
import type { Fields } from "../values.js";
import { type Field, groupSettings } from "./keys.js";
import { SETTINGS, type Setting } from "./schema.js";

type Value<Name extends Setting> = NonNullable<v.InferOutput<(typeof SETTINGS)[Name]>>;

/** One server's settings. Each is checked when it is read, so one that is not needed stops nothing. */
export class Settings {
  readonly #groups: Map<Setting, Field[]>;

  constructor(raw: Fields, warn: (problem: EntryProblem) => void) {
    this.#groups = groupSettings(raw, warn);
  }

  /** As it is written. An empty text counts as absent. */
  field(setting: Setting): Field | undefined {
    return this.#groups.get(setting)?.find(({ value }) => value !== "");
  }

  get<Name extends Setting>(setting: Name): Value<Name> | undefined {
    const field = this.field(setting);
    return field && parseField(setting, field);
  }

  /** The values under every name of the setting. */
  all<Name extends Setting>(setting: Name): Value<Name>[] | undefined {
    return this.#groups.get(setting)?.map((field) => parseField(setting, field));
  }
}

/** Throws an `EntryProblem` for a value of the wrong type. */
export function parseField<Name extends Setting>(
  setting: Name,
  { key, value }: Field,
): Value<Name> {
  const { output, issues } = v.safeParse(SETTINGS[setting], value, { abortEarly: true });
  if (!issues) return output as Value<Name>;
  const [{ message, path = [] }] = issues;
  throw new EntryProblem(message, [key, ...path.map((step) => step.key as string | number)]);
}
