import type { Store } from "@x/store";
import { createFileStore } from "@x/store/files";
import { typeStoreOver } from "./stores/create.js";
import { SavedShapes } from "./stores/saved-shapes.js";
import type { TypeStore } from "./stores/type-store.js";

/** Keeps learned types in a store's collection `types`, in the very folder given, or in memory. */
export function createTypeStore({
  store,
  directory,
}: {
  store?: Store | undefined;
  directory?: string | undefined;
} = {}): TypeStore {
  if (store) return typeStoreOver(new SavedShapes(store, "types", "the store"));
  if (directory === undefined) return typeStoreOver(undefined);
  return typeStoreOver(new SavedShapes(createFileStore(directory), "", directory));
}
