export interface Members {
  has(name: string): boolean;
  /** The names to enumerate, then further spellings of them. */
  list(): [shown: string[], hidden: string[]];
  create(name: string): unknown;
}

/** Names that the language asks every object for. No member has one. */
const IMPLICITLY_READ = ["then", "toJSON", "__proto__"];

/**
 * A frozen object whose members come into being as they are asked for,
 * so that a run costs the same with five tools and with five thousand.
 */
export function lazyFrozenObject(members: Members): object {
  const target: Record<string, unknown> = {};
  const made = new Map<string | symbol, unknown>();
  let isComplete = false;

  function member(name: string): unknown {
    if (!made.has(name)) made.set(name, members.create(name));
    return made.get(name);
  }

  function has(name: string | symbol): name is string {
    if (typeof name !== "string" || IMPLICITLY_READ.includes(name)) return false;
    return isComplete ? Object.hasOwn(target, name) : made.has(name) || members.has(name);
  }

  function complete(): object {
    if (isComplete) return target;
    const [shown, hidden] = members.list();
    for (const name of shown) target[name] = member(name);
    for (const name of hidden.filter((spelling) => !IMPLICITLY_READ.includes(spelling))) {
      Object.defineProperty(target, name, { value: member(name) });
    }
    isComplete = true;
    return Object.freeze(target);
  }

  return new Proxy(target, {
    get: (_, name) => made.get(name) ?? (has(name) ? member(name) : Reflect.get(target, name)),
    has: (_, name) => has(name),
    set: () => false,
    ownKeys: () => Reflect.ownKeys(complete()),
    getOwnPropertyDescriptor: (_, name) => Reflect.getOwnPropertyDescriptor(complete(), name),
    defineProperty: (_, name, descriptor) => Reflect.defineProperty(complete(), name, descriptor),
    deleteProperty: (_, name) => Reflect.deleteProperty(complete(), name),
    setPrototypeOf: (_, prototype) => Reflect.setPrototypeOf(complete(), prototype),
    isExtensible: () => Reflect.isExtensible(complete()),
    preventExtensions: () => Reflect.preventExtensions(complete()),
  });
}
