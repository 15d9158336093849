import { isDeepStrictEqual } from "node:util";
import { isObject, parseOrUndefined } from "@x/mcp-connection";
import type { Store } from "@x/store";
import type { Config } from "../config/config.js";
import type { Settings } from "../config/settings-schema.js";

const KEY = "retention";
const HOUR_MS = 3_600_000;
const MB = 1024 * 1024;

type Bounds = Record<"lifeMs" | "maxBytes", number | undefined>;
export type Retention = Record<"activity" | "journals" | "values", Bounds> & { isSet: boolean };

/**
 * Every process prunes the store that it writes to, so one without the setting would undo it. The
 * store therefore remembers the setting, until the config that it came from no longer has it.
 */
export async function openRetention(store: Store, config?: Config): Promise<Retention> {
  const settings = store.collection("settings");
  const bytes = await settings.get(KEY).catch((error) => {
    // A folder that cannot be read cannot be pruned either.
    if (error.name === "StoreError") throw error;
    return undefined;
  });
  const stored = parseOrUndefined(bytes);
  const earlier = isObject(stored) ? stored : undefined;
  let retention = config?.settings.retention;
  const own = { from: config?.path, retention };
  if (retention) {
    if (!isDeepStrictEqual(earlier, own))
      await settings.set(KEY, JSON.stringify(own)).catch(() => {});
  } else if (earlier && earlier.from === config?.path) await settings.delete(KEY).catch(() => {});
  else retention = earlier?.retention as Settings["retention"];

  const { activity, journals, values } = retention ?? {};
  return {
    isSet: retention !== undefined,
    activity: bounds(activity?.days, 24 * HOUR_MS, activity?.megabytes),
    journals: bounds(journals?.hours, HOUR_MS, journals?.megabytes),
    values: bounds(values?.days, 24 * HOUR_MS, values?.megabytes),
  };
}

function bounds(life: number | undefined, unitMs: number, megabytes: number | undefined): Bounds {
  return { lifeMs: life && Math.ceil(life * unitMs), maxBytes: megabytes && megabytes * MB };
}
