import { UserError } from "../common/errors.js";

const DEFAULT = { host: "127.0.0.1", port: 8080 };
const ADDRESS = /^(?:(?:\[([\da-f:.]+)\]|([\w.-]*)):)?(\d{1,5})$/i;

/** `HOST:PORT`, `[IPv6]:PORT`, or a port alone, which is on loopback. */
export function parseAddress(given: string | true): { host: string; port: number } {
  if (given === true) return DEFAULT;
  const [, ipv6, name, port] = ADDRESS.exec(given) ?? [];
  if (port === undefined || Number(port) > 65_535) {
    throw new UserError(
      `--http takes HOST:PORT or PORT, such as 127.0.0.1:8080, not ${JSON.stringify(given)}.`,
    );
  }
  return { host: ipv6 ?? (name || DEFAULT.host), port: Number(port) };
}
