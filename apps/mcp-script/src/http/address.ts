import { isIP } from "node:net";
import { UserError } from "../common/errors.js";

export interface Address {
  host: string;
  port: number;
}

export const DEFAULT_ADDRESS: Address = { host: "127.0.0.1", port: 8080 };
const ADDRESS = /^(?:(?:\[([\da-f:.]+)\]|([\w.-]*)):)?(\d{1,5})$/i;

/** `HOST:PORT`, `[IPv6]:PORT`, or a port alone, which is on loopback. */
export function parseAddress(given: string): Address {
  const [, ipv6, name, port] = ADDRESS.exec(given) ?? [];
  if (port === undefined || Number(port) > 65_535) {
    throw new UserError(
      `--http takes HOST:PORT or PORT, such as 127.0.0.1:8080, not ${JSON.stringify(given)}.`,
    );
  }
  return { host: ipv6 ?? (name || DEFAULT_ADDRESS.host), port: Number(port) };
}

export function isLoopback(host: string): boolean {
  return host === "localhost" || host === "::1" || (isIP(host) === 4 && host.startsWith("127."));
}
