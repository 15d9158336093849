// What an mcpproxy config changes about `serve --http`.
import type { App } from "../app.js";
import { type Address, DEFAULT_ADDRESS, isLoopback, parseAddress } from "../http/address.js";

/** mcpproxy's `listen` can choose the port, but only the command line opens us to the network. */
export function listenAddress({ config, log }: App): Address {
  const listen = config.mcpproxy?.listen;
  if (!listen) return DEFAULT_ADDRESS;
  const subject = `${config.path}: listen is ${JSON.stringify(listen)}`;
  try {
    const { host, port } = parseAddress(listen);
    // To mcpproxy, a port with no host means every interface.
    if (isLoopback(host) && !listen.startsWith(":")) return { host, port };
    log("warn", `${subject}, but only loopback is served unless you pass --http HOST:PORT.`);
    return { ...DEFAULT_ADDRESS, port };
  } catch {
    log("warn", `${subject}, which is not HOST:PORT, so it is ignored.`);
    return DEFAULT_ADDRESS;
  }
}

/** The key that mcpproxy's REST callers already send, if there is one. */
export function mcpproxyKeys({ config, log }: App): string[] {
  const key = config.mcpproxy?.apiKey;
  if (!key) return [];
  // Taken as written, a reference would be a key that anyone can guess.
  if (!/\$\{.*\}/.test(key)) return [key];
  const advice = "Set MCP_SCRIPT_API_KEY to the key.";
  log("warn", `${config.path}: api_key holds a reference, so it is ignored. ${advice}`);
  return [];
}
