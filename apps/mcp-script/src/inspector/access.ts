import type { Role } from "@x/inspector/protocol";
import type { Store } from "@x/store";
import type { Context } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { credentialOf, isSameSecret } from "../http/guards.js";
import { findKey, newSecret } from "../http/keys.js";

/** For each role, so that a holder of the API key cannot crowd a person out. */
const MAX_SESSIONS = 100;

/**
 * Who may use the inspector. Browsers send a cookie to every port of a host, so ours unlocks only
 * the page's static files. Data needs a session token in a header, which the page keeps in the
 * storage of its own origin. Both end with the process.
 */
export class Access {
  readonly #store: Store;
  readonly #apiKey: string;
  readonly #pagePass = newSecret();
  readonly #sessions: Record<Role, string[]> = { api: [], approver: [] };

  constructor(store: Store, apiKey: string) {
    this.#store = store;
    this.#apiKey = apiKey;
  }

  /** Trades a key for a session token and the cookie. */
  async signIn(c: Context): Promise<string | undefined> {
    const role = await this.#roleOfKey(credentialOf(c));
    if (!role) return undefined;
    const token = newSecret();
    this.#sessions[role] = [token, ...this.#sessions[role]].slice(0, MAX_SESSIONS);
    setCookie(c, cookieName(c), this.#pagePass, { httpOnly: true, sameSite: "Strict" });
    return token;
  }

  signOut(c: Context, role: Role): void {
    const given = credentialOf(c);
    this.#sessions[role] = this.#sessions[role].filter((token) => !isSameSecret(given, token));
  }

  roleOf(c: Context): Role | undefined {
    const given = credentialOf(c);
    const holds = (role: Role) => this.#sessions[role].some((token) => isSameSecret(given, token));
    if (isSameSecret(given, this.#apiKey) || holds("api")) return "api";
    return holds("approver") ? "approver" : undefined;
  }

  mayLoadPage(c: Context): boolean {
    return isSameSecret(getCookie(c, cookieName(c)), this.#pagePass) || !!this.roleOf(c);
  }

  async #roleOfKey(given: string | undefined): Promise<Role | undefined> {
    // First, so that the API key never approves, even if the approver key was set to the same.
    if (isSameSecret(given, this.#apiKey)) return "api";
    const approverKey = await findKey(this.#store, "approver");
    return approverKey && isSameSecret(given, approverKey) ? "approver" : undefined;
  }
}

/** Two servers on one host must not overwrite each other's cookie. */
function cookieName(c: Context): string {
  return `mcp-script-page-${new URL(c.req.url).port}`;
}
