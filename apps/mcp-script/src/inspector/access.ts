import { parseOrUndefined } from "@x/mcp-connection";
import type { Collection, Store } from "@x/store";
import type { Context } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import type { Credentials, Identity } from "../http/credentials.js";
import { credentialOf } from "../http/guards.js";
import { newSecret } from "../http/keys.js";
import type { OpenId } from "../team/openid.js";
import { hashOf } from "../team/personal-keys.js";

const SESSIONS = { lifeMs: 7 * 86_400_000, maxEntries: 10_000 };

/**
 * Who may use the inspector. Browsers send a cookie to every port of a host, so ours unlocks only
 * the page's static files. Data needs a session token in a header, which the page keeps in the
 * storage of its own origin.
 */
export class Access {
  /** For what must reach the other replicas, such as a sign-in that is under way. */
  readonly store: Store;
  readonly #credentials: Credentials;
  readonly #passes: Collection;
  /** Apart for each role, so that an agent with a key cannot crowd a person out. */
  readonly #sessions: Record<Identity["role"], Collection>;

  constructor(store: Store, credentials: Credentials) {
    this.store = store;
    this.#credentials = credentials;
    this.#passes = store.collection("page-passes", SESSIONS);
    this.#sessions = {
      api: store.collection("page-sessions-api", SESSIONS),
      approver: store.collection("page-sessions-approver", SESSIONS),
    };
  }

  /** The provider, if the inspector has a client there. */
  get openId(): OpenId | undefined {
    const { openId } = this.#credentials;
    return openId?.settings.clientId ? openId : undefined;
  }

  /** Trades a key for a session token and the cookie. */
  async signIn(c: Context): Promise<string | undefined> {
    const identity = await this.#credentials.identifyPerson(credentialOf(c));
    return identity && this.startSession(c, identity);
  }

  async startSession(c: Context, identity: Identity): Promise<string> {
    const token = newSecret();
    const pass = passOf(token);
    await this.#sessions[identity.role].set(hashOf(token), JSON.stringify(identity));
    await this.#passes.set(hashOf(pass), "");
    // TLS ends at a proxy, so only the browser can say that there was any.
    const secure = c.req.header("origin")?.startsWith("https:") === true;
    setCookie(c, cookieName(c), pass, { httpOnly: true, sameSite: "Strict", secure });
    return token;
  }

  async signOut(c: Context, { role }: Identity): Promise<void> {
    const token = credentialOf(c) ?? "";
    await this.#passes.delete(hashOf(passOf(token)));
    await this.#sessions[role].delete(hashOf(token));
  }

  async identify(c: Context): Promise<Identity | undefined> {
    const given = credentialOf(c);
    if (given === undefined) return undefined;
    for (const sessions of [this.#sessions.approver, this.#sessions.api]) {
      const identity = parseOrUndefined(await sessions.get(hashOf(given))) as Identity | undefined;
      if (identity) return this.#credentials.renew(identity);
    }
    return this.#credentials.identify(given);
  }

  async mayLoadPage(c: Context): Promise<boolean> {
    const pass = getCookie(c, cookieName(c));
    return Boolean((pass && (await this.#passes.get(hashOf(pass)))) || (await this.identify(c)));
  }
}

/** The cookie's value, from which the token cannot be found. */
const passOf = (token: string) => hashOf(`page ${token}`);

/** Two servers on one host must not overwrite each other's cookie. */
function cookieName(c: Context): string {
  return `mcp-script-page-${new URL(c.req.url).port}`;
}
