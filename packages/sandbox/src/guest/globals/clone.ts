import { facade, namedError } from "./ask.js";

type Fields = Record<string, unknown>;
type Copies = Map<object, unknown>;

const { defineProperty, getPrototypeOf, keys } = Object;
const { isArray } = Array;
const objectPrototype = Object.prototype;
const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

function refuse(what: string): never {
  throw namedError("DataCloneError", `${what} could not be cloned`);
}

function clone(value: unknown, copies: Copies): unknown {
  if (typeof value !== "object") {
    return typeof value === "function" || typeof value === "symbol"
      ? refuse(`A ${typeof value}`)
      : value;
  }
  if (value === null) return null;
  const known = copies.get(value);
  if (known) return known;
  if (getPrototypeOf(value) === objectPrototype) return copyFields(value, {}, copies);
  if (!isArray(value)) return cloneInstance(value, copies);
  const copy = copyFields(value, [], copies) as unknown[];
  copy.length = value.length;
  return copy;
}

function copyFields(source: object, copy: object, copies: Copies): object {
  copies.set(source, copy);
  const names = keys(source);
  for (let i = 0; i < names.length; i++) {
    const name = names[i] as string;
    let value = (source as Fields)[name];
    if (typeof value !== "string" && typeof value !== "number") value = clone(value, copies);
    if (name !== "__proto__") (copy as Fields)[name] = value;
    else
      defineProperty(copy, name, { value, writable: true, enumerable: true, configurable: true });
  }
  return copy;
}

function cloneInstance(value: object, copies: Copies): unknown {
  const remember = <Copy>(copy: Copy): Copy => {
    copies.set(value, copy);
    return copy;
  };
  if (value instanceof Date) return remember(new Date(value.getTime()));
  if (value instanceof RegExp) return remember(new RegExp(value.source, value.flags));
  if (value instanceof ArrayBuffer) return remember(value.slice(0));
  if (value instanceof Map) {
    const copy = remember(new Map());
    for (const [key, item] of [...value]) copy.set(clone(key, copies), clone(item, copies));
    return copy;
  }
  if (value instanceof Set) {
    const copy = remember(new Set());
    for (const item of [...value]) copy.add(clone(item, copies));
    return copy;
  }
  if (value instanceof Error) {
    const copy = remember(new (ERRORS.find(({ name }) => name === value.name) ?? Error)());
    for (const name of ["stack", "message", "cause"] as const) {
      if (!Object.hasOwn(value, name)) continue;
      const field = clone(value[name], copies);
      defineProperty(copy, name, { value: field, writable: true, configurable: true });
    }
    return copy;
  }
  if ([Number, String, Boolean, BigInt].some((type) => value instanceof type)) {
    return remember(Object(value.valueOf()));
  }
  const tag = (value as { [Symbol.toStringTag]?: unknown })[Symbol.toStringTag];
  if (ArrayBuffer.isView(value)) {
    const length = value instanceof DataView ? value.byteLength : (value as Uint8Array).length;
    const View = (globalThis as Fields)[`${tag}`] as new (...args: unknown[]) => object;
    return remember(new View(clone(value.buffer, copies), value.byteOffset, length));
  }
  // Promises, weak collections, iterators, URLs: a copy of their fields would be empty.
  if (typeof tag === "string" && keys(value).length === 0) refuse(`A ${tag}`);
  return copyFields(value, {}, copies);
}

function structuredClone(value: unknown, options?: { transfer?: Iterable<unknown> }): unknown {
  const copy = clone(value, new Map());
  for (const buffer of options?.transfer ?? []) {
    if (!(buffer instanceof ArrayBuffer))
      throw new TypeError("Only an ArrayBuffer can be transferred");
    (buffer as { transfer?(length: number): unknown }).transfer?.(0);
  }
  return copy;
}

export default facade({ structuredClone });
