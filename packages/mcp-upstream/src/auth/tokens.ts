import type { Context } from "../context.js";
import { Fault, messageOf } from "../errors.js";
import type { Scrubber } from "../secrets.js";
import type { RemoteSpec } from "../types.js";
import type { HttpClient } from "../wire/http-client.js";
import { grantOf, type Login, LoginStore } from "./login-store.js";

const REFRESH_TIMEOUT_MS = 20_000;
/** Any other failure may pass, and leaves the tokens as they are. */
const FINAL_REFUSALS: unknown[] = ["invalid_grant", "invalid_client", "unauthorized_client"];

export function authFailure(message: string, error: unknown): Fault {
  const reason = error instanceof Fault ? (error.facts.detail ?? error.message) : messageOf(error);
  // A parser quotes a few characters of the text, too few for a token to be recognised.
  const detail = error instanceof SyntaxError ? "the answer was not JSON" : reason;
  return new Fault("AUTH_FAILED", message, { detail, sent: false });
}

/** Hands out the access token of a stored login, and renews it. */
export class Tokens {
  readonly #spec: RemoteSpec;
  readonly #scrubber: Scrubber;
  readonly #http: HttpClient;
  readonly #store: LoginStore | undefined;
  #renewing: Promise<string | undefined> | undefined;
  #lastSeen: string | undefined;
  #notRenewedEarly: string | undefined;

  constructor(spec: RemoteSpec, { scrubber, store }: Context, http: HttpClient) {
    this.#spec = spec;
    this.#scrubber = scrubber;
    this.#http = http;
    this.#store = store && new LoginStore(store, spec.url);
  }

  /** Reads the store each time: another process may have logged in, out, or renewed. */
  async current(): Promise<string | undefined> {
    const login = await this.#store?.read();
    const token = this.#accessToken(login);
    const { renewAt = Number.POSITIVE_INFINITY, tokens } = login?.grant ?? {};
    const due = Date.now() >= renewAt && tokens?.refresh_token && token !== this.#notRenewedEarly;
    if (token === undefined || !due) return token;
    // The old token may well still work, so it is used until the server rejects it.
    return this.replace(token).catch(() => {
      this.#notRenewedEarly = token;
      return token;
    });
  }

  /** Returns a token other than `stale`, or nothing if that takes a new login. */
  replace(stale: string): Promise<string | undefined> {
    this.#renewing ??= this.#renew(stale).finally(() => {
      this.#renewing = undefined;
    });
    return this.#renewing;
  }

  /** Breaking off a renewal would lose a refresh token that the server has already rotated. */
  async settled(): Promise<void> {
    await this.#renewing?.catch(() => {});
  }

  async wantScope(scope: string): Promise<void> {
    const { computeScopeUnion } = await import("./sdk.js");
    const widen = (login: Login | undefined) =>
      login && { ...login, wantedScope: computeScopeUnion(login.wantedScope, scope) };
    // The refusal that led here is the error to report.
    await this.#store?.update(widen).catch(() => {});
  }

  async #renew(stale: string): Promise<string | undefined> {
    try {
      const renewed = await this.#store?.update((login) =>
        // Otherwise another process was first, and reusing its refresh token would end the login.
        login && this.#accessToken(login) === stale ? this.#refresh(login) : login,
      );
      return this.#accessToken(renewed);
    } catch (error) {
      throw authFailure("is still logged in, but its token could not be renewed just now", error);
    }
  }

  async #refresh({ grant, ...login }: Login): Promise<Login> {
    const refreshToken = grant?.tokens.refresh_token;
    if (!refreshToken) return login;
    const { clientId, clientSecret } = this.#spec.oauth ?? {};
    const secret = clientId === login.client.client_id ? clientSecret : undefined;
    const { OAuthError, refreshAuthorization } = await import("./sdk.js");
    const signal = AbortSignal.timeout(REFRESH_TIMEOUT_MS);
    try {
      const tokens = await refreshAuthorization(login.authorizationServerUrl, {
        metadata: login.metadata,
        clientInformation: { client_secret: secret, ...login.client },
        refreshToken,
        resource: login.resource,
        fetchFn: (url, init) => this.#http.fetchSmall(url, { ...init, signal }),
      });
      return { ...login, grant: grantOf({ scope: grant.tokens.scope, ...tokens }) };
    } catch (error) {
      if (!(error instanceof OAuthError && FINAL_REFUSALS.includes(error.code))) throw error;
      // If this process slept and lost the lock, what another has stored since is still good.
      const stored = await this.#store?.read();
      return stored && stored.grant?.tokens.refresh_token !== refreshToken ? stored : login;
    }
  }

  #accessToken(login: Login | undefined): string | undefined {
    const { access_token, refresh_token } = login?.grant?.tokens ?? {};
    if (access_token !== this.#lastSeen) {
      this.#lastSeen = access_token;
      for (const secret of [access_token, refresh_token, login?.client.client_secret]) {
        if (secret) this.#scrubber.add("token", secret);
      }
    }
    return access_token;
  }
}
