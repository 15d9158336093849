import { ask, facade, namedError } from "./ask.js";

const INTEGER_ARRAY = /^\[object (?:Big)?(?:Int|Uint)\w+Array]$/;

const crypto = {
  randomUUID: () => ask("randomUUID"),
  getRandomValues(array: ArrayBufferView): ArrayBufferView {
    if (!INTEGER_ARRAY.test(Object.prototype.toString.call(array))) {
      throw namedError("TypeMismatchError", "The argument must be a typed array of integers");
    }
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(ask("randomBytes", bytes.length));
    return array;
  },
};

let origin: number | undefined;
/** Just before the first use, so that no reading is 0 and none tells the host's uptime. */
function originTicks(): number {
  origin ??= ask("clock") - 1;
  return origin;
}

const performance = {
  get timeOrigin() {
    return originTicks() / 10;
  },
  now: () => (-originTicks() + ask("clock")) / 10,
};

async function fromAsync(
  this: unknown,
  items: AsyncIterable<unknown> | Iterable<unknown> | ArrayLike<unknown>,
  map?: (item: unknown, index: number) => unknown,
  thisArgument?: unknown,
): Promise<unknown[]> {
  if (map !== undefined && typeof map !== "function") {
    throw new TypeError("The mapper must be a function");
  }
  const isIterable = Symbol.asyncIterator in Object(items) || Symbol.iterator in Object(items);
  const found: unknown[] = [];
  for await (const item of isIterable ? (items as Iterable<unknown>) : Array.from(items as [])) {
    found.push(map ? await map.call(thisArgument, item, found.length) : item);
  }
  return this === Array ? found : Array.from.call(this, found, (item) => item);
}

/** Custom error classes often call this without checking that it exists. */
function captureStackTrace(target: object, above?: { name: string }): void {
  const frames = `${new Error().stack}`.split("\n").slice(1);
  const hidden = frames.findIndex((frame) => frame.includes(` at ${above?.name} (`));
  const value = frames.slice(hidden + 1).join("\n");
  Object.defineProperty(target, "stack", { value, writable: true, configurable: true });
}

export default facade({ crypto, performance, fromAsync, captureStackTrace });
