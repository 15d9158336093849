/** Adds each property of `values` to `target` as built-ins are: replaceable, and not enumerable. */
export function defineBuiltIns(target: object, values: object): void {
  for (const [name, value] of Object.entries(values)) {
    Object.defineProperty(target, name, { value, writable: true, configurable: true });
  }
}
