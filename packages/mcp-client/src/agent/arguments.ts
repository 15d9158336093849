/** A model's argument that cannot be used. */
export class BadArgument extends Error {}

/** Reads a model's arguments. Models write null or "" for what they mean to leave out. */
export class Arguments {
  readonly #values: Record<string, unknown>;

  constructor(values: Record<string, unknown>) {
    this.#values = values;
  }

  string(name: string): string | undefined {
    const value = this.#given(name);
    if (value === undefined || typeof value === "string") return value;
    throw new BadArgument(`${name} must be a string`);
  }

  requiredString(name: string): string {
    const value = this.string(name);
    if (value === undefined) throw new BadArgument(`${name} is required`);
    return value;
  }

  strings(name: string): string[] {
    const values = [this.#given(name) ?? []].flat();
    if (values.every((value) => typeof value === "string"))
      return values.filter((value) => value.trim() !== "");
    throw new BadArgument(`${name} must be a string or an array of strings`);
  }

  integer(name: string, min: number, max: number): number | undefined {
    const value = this.#given(name);
    if (value === undefined) return undefined;
    if (typeof value === "number" && Number.isInteger(value))
      return Math.min(Math.max(value, min), max);
    throw new BadArgument(`${name} must be an integer`);
  }

  object(name: string): Record<string, unknown> | undefined {
    const value = this.#given(name);
    if (value === undefined || (typeof value === "object" && !Array.isArray(value)))
      return value as Record<string, unknown> | undefined;
    throw new BadArgument(`${name} must be an object`);
  }

  #given(name: string): unknown {
    const value = this.#values[name];
    return value === null || value === "" ? undefined : value;
  }
}
