export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

/** Keys match whatever their case and separators. */
export const foldKey = (key: string) => key.toLowerCase().replace(/[\s_-]/g, "");

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function mapValues<A, B>(record: Record<string, A>, map: (value: A, key: string) => B) {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));
}

type Defined<T> = { [K in keyof T]: Exclude<T[K], undefined> };

export function withoutUndefined<T extends object>(record: T): Defined<T> {
  const defined = Object.entries(record).filter(([, value]) => value !== undefined);
  return Object.fromEntries(defined) as Defined<T>;
}

export function unlessEmpty<T extends object>(value: T): T | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}

/** `value` inside objects with the given keys, outermost first. */
export function nest(keys: readonly (string | number)[], value: object): object {
  return keys.reduceRight<object>((inner, key) => ({ [key]: inner }), value);
}

export function valueAt(document: Fields, at: readonly (string | number)[]): unknown {
  return at.reduce<unknown>((value, key) => (value as Fields | undefined)?.[key], document);
}
