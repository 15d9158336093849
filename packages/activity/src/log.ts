import type { Log, Store } from "@x/store";
import { createFileStore } from "@x/store/files";

export const FORMAT_VERSION = 1;

/** A store's log `activity`, or the log in the very folder given. */
export function logIn(place: Store | string, maxBytes = 32 * 2 ** 20): Log {
  return typeof place === "string"
    ? createFileStore(place).log("", { maxBytes })
    : place.log("activity", { maxBytes });
}
