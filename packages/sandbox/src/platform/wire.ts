// The form of requests and replies. Both the guest and the platform use this file.

export type Primitive = string | number | bigint | boolean | null | undefined;

/** A primitive as JSON. What JSON lacks becomes its type and its text. */
export type Packed = string | number | boolean | null | [type: string, text?: string];

export type Reply =
  { value: unknown; error?: undefined } | { error: { name: string; message: string } };

export function pack(value: Primitive): Packed {
  switch (typeof value) {
    case "undefined":
      return ["undefined"];
    case "bigint":
      return ["bigint", `${value}`];
    case "number":
      if (Object.is(value, -0)) return ["number", "-0"];
      return Number.isFinite(value) ? value : ["number", `${value}`];
    default:
      return value;
  }
}

export function unpack(value: unknown): Primitive {
  if (typeof value !== "object" || value === null) return value as Primitive;
  const [type, digits] = list(value);
  if (type === "undefined") return undefined;
  return type === "bigint" ? BigInt(text(digits)) : Number(text(digits));
}

export function text(value: unknown): string {
  if (typeof value !== "string") throw new TypeError("Expected a string");
  return value;
}

export function list(value: unknown): unknown[] {
  if (!Array.isArray(value)) throw new TypeError("Expected an array");
  return value;
}

/** Looks up an untrusted name, which must not reach what the table inherits. */
export function entry<Value>(table: Record<string, Value>, name: unknown): Value {
  if (!Object.hasOwn(table, text(name))) throw new TypeError("Unknown request");
  return table[name as string] as Value;
}
