import { repairTool, type Tool } from "@x/mcp-connection";
import type { Context } from "./context.js";
import { messageOf } from "./errors.js";
import { digest, formerKeysOf } from "./identity.js";
import { decodeState, encodeState, STATE_KEYS } from "./state.js";
import type { ServerSpec } from "./types.js";

const CATALOGS = { keys: STATE_KEYS, maxEntries: 1000, maxBytes: 256 * 2 ** 20 };

/** A server's last list of tools, kept so that the next process knows it without starting anything. */
export function storedCatalog(spec: ServerSpec, identity: string, { name, store, log }: Context) {
  const catalogs = store?.collection("catalogs", CATALOGS);
  const view = catalogs?.view();
  const key = digest([name, identity, spec.protocol ?? "auto"]);
  const former = formerKeysOf(name, spec);
  let hasFormer: boolean | undefined;
  let saving: Promise<unknown> = Promise.resolve();

  function read(from: string): Tool[] | undefined {
    try {
      const tools = decodeState(view?.get(`${from}.json`))?.tools;
      return Array.isArray(tools) ? tools.flatMap((tool) => repairTool(tool) ?? []) : undefined;
    } catch {
      // It is only a cache, so the server is asked.
      return undefined;
    }
  }

  return {
    read: () => read(key) ?? read(former.catalog),
    /** An earlier release's catalog shows that it ran this very config, and learned its types. */
    formerIdentity(): string | undefined {
      hasFormer ??= read(former.catalog) !== undefined;
      return hasFormer ? former.identity : undefined;
    },
    save(tools: Tool[]): void {
      saving = saving
        .then(() => catalogs?.set(`${key}.json`, encodeState({ tools })))
        .catch((error) => log(`could not cache the tools: ${messageOf(error)}`));
    },
    saved: () => saving,
  };
}
