import type { Store } from "@x/store";
import { createFileStore } from "@x/store/files";
import { createMemoryTypeStore } from "./stores/memory.js";
import { createPersistentTypeStore } from "./stores/persistent.js";
import { COLLECTION_OPTIONS } from "./stores/saved-shapes.js";
import type { TypeStore } from "./stores/type-store.js";

/** Keeps learned types in a store's collection `types`, in the very folder given, or in memory. */
export function createTypeStore({
  store,
  directory,
}: {
  store?: Store | undefined;
  directory?: string | undefined;
} = {}): TypeStore {
  if (store) {
    return createPersistentTypeStore(store.collection("types", COLLECTION_OPTIONS), "the store");
  }
  if (directory === undefined) return createMemoryTypeStore();
  const folder = createFileStore(directory).collection("", COLLECTION_OPTIONS);
  return createPersistentTypeStore(folder, directory);
}
