import { rmSync } from "node:fs";
import { join } from "node:path";
import type {
  AuthorizationServerMetadata,
  OAuthClientInformationMixed,
  OAuthTokens,
} from "@modelcontextprotocol/client";
import { digest } from "./identity.js";
import { isObject } from "./json.js";
import { makeFolderFor, readStateFile, writeStateFile } from "./state-file.js";

const RENEW_EARLY_MS = 30_000;
/** The holder touches the lock while it lives; one untouched for this long was left by a crash. */
const LOCK_STALE_MS = 10_000;
const LOCK_RETRIES = { retries: 400, minTimeout: 20, maxTimeout: 100 };

export interface Grant {
  tokens: OAuthTokens;
  /** In ms since the epoch. */
  renewAt?: number;
}

/** Holds the token endpoint too, so that a refresh token only ever goes back to its issuer. */
export interface Login {
  authorizationServerUrl: string;
  metadata?: AuthorizationServerMetadata;
  resource?: string;
  client: OAuthClientInformationMixed;
  /** Absent once the authorization server has refused to renew it. */
  grant?: Grant;
  /** What the server has asked for beyond the grant; the next login requests it. */
  wantedScope?: string;
}

export function grantOf(tokens: OAuthTokens): Grant {
  if (!tokens.expires_in) return { tokens };
  const lifetimeMs = tokens.expires_in * 1000;
  return { tokens, renewAt: Date.now() + lifetimeMs - Math.min(RENEW_EARLY_MS, lifetimeMs / 2) };
}

/** The OAuth login for one server URL, shared by all processes. */
export class LoginStore {
  readonly #path: string;

  constructor(stateDirectory: string, url: string) {
    this.#path = join(stateDirectory, "logins", `${digest(URL.parse(url)?.href ?? url)}.json`);
  }

  read(): Login | undefined {
    const state = readStateFile(this.#path);
    return state && isObject(state.client) ? (state as unknown as Login) : undefined;
  }

  /** Replaces the login, or with `undefined` deletes it, while no other process can. */
  async update(
    change: (login: Login | undefined) => Login | undefined | Promise<Login | undefined>,
  ): Promise<Login | undefined> {
    const { lock } = await import("proper-lockfile");
    makeFolderFor(this.#path);
    const release = await lock(this.#path, {
      realpath: false,
      stale: LOCK_STALE_MS,
      retries: LOCK_RETRIES,
      // The default throws from a timer. A token already rotated has to be saved all the same.
      onCompromised: () => {},
    });
    try {
      const before = this.read();
      const after = await change(before);
      if (!after) rmSync(this.#path, { force: true });
      else if (after !== before) writeStateFile(this.#path, after);
      return after;
    } finally {
      await release().catch(() => {});
    }
  }
}
