export { createMemoryStore } from "./memory.js";
export type {
  Collection,
  CollectionOptions,
  Lock,
  LockOptions,
  Log,
  LogOptions,
  Store,
  Watch,
  WriteOptions,
} from "./store.js";
