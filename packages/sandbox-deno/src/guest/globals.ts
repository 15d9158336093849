/** Listed by what stays, so that whatever a later V8 adds is left out. */
const STANDARD = `globalThis undefined NaN Infinity eval isFinite isNaN parseFloat parseInt
  decodeURI decodeURIComponent encodeURI encodeURIComponent escape unescape
  Object Function Array Boolean Number BigInt String Symbol Date RegExp Promise Proxy Reflect
  JSON Math Iterator Map Set WeakMap WeakSet WeakRef FinalizationRegistry
  Error AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError
  ArrayBuffer DataView Int8Array Int16Array Int32Array BigInt64Array Uint8Array Uint8ClampedArray
  Uint16Array Uint32Array BigUint64Array Float16Array Float32Array Float64Array`;

/**
 * Removes what other back ends lack. That includes everything that could block the thread or
 * allocate where V8 does not count: `Atomics`, `SharedArrayBuffer`, `WebAssembly` and V8's `Intl`.
 */
export function keepStandardGlobals(): void {
  const standard = new Set(STANDARD.split(/\s+/));
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (!standard.has(name)) delete (globalThis as Record<string, unknown>)[name];
  }
}
