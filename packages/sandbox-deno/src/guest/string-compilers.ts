const { apply, construct } = Reflect;

/**
 * Code compiled from a string takes its `import()` rules from the nearest JavaScript frame. Where a
 * promise job calls `eval` or `Function` directly, that frame is Deno's, and modules would load.
 * These wrappers put a frame of the sandbox in between. The price: every `eval` is an indirect one.
 */
export function wrapStringCompilers(): void {
  const traps: ProxyHandler<FunctionConstructor> = {
    apply: (target, receiver, args) => apply(target, receiver, args),
    construct: (target, args, newTarget) => construct(target, args, newTarget),
  };
  Object.setPrototypeOf(traps, null);

  function wrap(owner: object, name: string): object {
    const value = new Proxy(Reflect.get(owner, name), traps);
    Object.defineProperty(owner, name, { value });
    return value;
  }

  wrap(globalThis, "eval");
  const WrappedFunction = wrap(Function.prototype, "constructor");
  Object.defineProperty(globalThis, "Function", { value: WrappedFunction });
  for (const example of [async () => {}, function* () {}, async function* () {}]) {
    // These constructors inherit from `Function`, which would be a way back to the original.
    Object.setPrototypeOf(wrap(Object.getPrototypeOf(example), "constructor"), WrappedFunction);
  }
}
