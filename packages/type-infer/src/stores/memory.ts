import { decode } from "../model/shape.js";
import { TypeCache } from "./cache.js";
import { LearnedType } from "./learned-type.js";
import type { TypeKey, TypeStore } from "./type-store.js";

/** Keeps learned types for the life of this process. It needs nothing from Node. */
export function createMemoryTypeStore(): TypeStore {
  const types = new TypeCache<LearnedType>();

  function find(key: TypeKey): LearnedType | undefined {
    const known = types.get(key);
    if (known || key.formerFingerprint === undefined) return known;
    const shape = types.get({ ...key, fingerprint: key.formerFingerprint })?.shape;
    if (!shape) return undefined;
    const type = types.add(key, new LearnedType());
    type.merge(decode(shape));
    return type;
  }

  const open = (key: TypeKey) => find(key) ?? types.add(key, new LearnedType());
  return {
    schema: (key) => find(key)?.schema,
    shape: (key) => find(key)?.shape,
    learn: (key, value) => open(key).learn(value),
    merge: (key, shape) => open(key).merge(decode(shape)),
    flush: async () => {},
  };
}
