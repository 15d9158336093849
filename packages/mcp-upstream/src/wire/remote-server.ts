import { unescape as percentDecode } from "node:querystring";
import { Tokens } from "../auth/tokens.js";
import type { Context } from "../context.js";
import { Fault } from "../errors.js";
import type { RemoteSpec } from "../types.js";
import { createHttpClient, discard, type HttpClient, httpFault } from "./http-client.js";

const MAX_REDIRECTS = 5;

/** Where a redirect leads, if it keeps the method and takes the credentials to no other host. */
function redirectOf({ status, headers }: Response, from: URL, method = "GET"): URL | undefined {
  const followed = method === "GET" ? [301, 302, 303, 307, 308] : [307, 308];
  const location = followed.includes(status) && headers.get("location");
  const to = location ? URL.parse(location, from.href) : null;
  const isUpgrade = !from.port && to?.origin === `https://${from.hostname}`;
  return to && !to.username && (to.origin === from.origin || isUpgrade) ? to : undefined;
}

/** A server's URL together with whatever gets a request let in. */
export class RemoteServer {
  readonly url: URL;
  readonly headers: Headers = new Headers();
  readonly http: HttpClient;
  readonly #name: string;
  readonly #tokens: Tokens | undefined;

  constructor(spec: RemoteSpec, context: Context) {
    const invalid = (what: string, detail?: string) =>
      new Fault("START_FAILED", `could not start: ${what}`, { detail });
    const url = URL.parse(spec.url);
    if (!url || !/^https?:$/.test(url.protocol)) throw invalid("its URL is not an HTTP(S) URL");
    if (url.username || url.password) {
      const basic = Buffer.from(percentDecode(`${url.username}:${url.password}`)).toString(
        "base64",
      );
      context.scrubber.add("token", basic);
      this.headers.set("authorization", `Basic ${basic}`);
      url.username = url.password = "";
    }
    for (const [name, value] of Object.entries(spec.headers)) {
      try {
        this.headers.set(name, value);
      } catch {
        throw invalid("invalid header", name);
      }
    }
    for (const [name, value] of Object.entries(context.inheritedEnv)) {
      if (value && /^https?_proxy$/i.test(name)) context.scrubber.addPartsOfUrl(value);
    }
    try {
      this.http = createHttpClient(context.inheritedEnv);
    } catch {
      throw invalid("HTTP_PROXY or HTTPS_PROXY is not a valid URL");
    }
    this.url = url;
    this.#name = context.name;
    if (!this.headers.has("authorization")) this.#tokens = new Tokens(spec, context, this.http);
  }

  /** Rejects, with a `Fault`, unless the status is 2xx. */
  async fetch(url: URL, init: RequestInit): Promise<Response> {
    const token = await this.#tokens?.current();
    let response = await this.#send(url, init, token);
    // A request that was turned away with 401 did not run, so it is sent again with a new token.
    if (response.status === 401 && token !== undefined) {
      await discard(response);
      const renewed = await this.#tokens?.replace(token);
      if (renewed !== undefined) response = await this.#send(url, init, renewed);
    }
    if (response.ok) return response;
    throw await this.#explain(response);
  }

  post(url: URL, body: string, more: Record<string, string>, signal?: AbortSignal) {
    const accept = "application/json, text/event-stream";
    const headers = { ...more, accept, "content-type": "application/json" };
    return this.fetch(url, { method: "POST", body, headers, signal });
  }

  async close(): Promise<void> {
    await this.#tokens?.settled();
    await this.http.close();
  }

  async #send(first: URL, init: RequestInit, token: string | undefined): Promise<Response> {
    const headers = new Headers(init.headers);
    for (const [name, value] of this.headers) if (!headers.has(name)) headers.set(name, value);
    if (token !== undefined) headers.set("authorization", `Bearer ${token}`);
    for (let url = first, redirects = 0; ; redirects++) {
      const response = await this.http.fetch(url, { ...init, headers });
      const next = redirectOf(response, url, init.method);
      if (!next || redirects === MAX_REDIRECTS) return response;
      await discard(response);
      url = next;
    }
  }

  async #explain(response: Response): Promise<Fault> {
    const { status } = response;
    const fault = await httpFault(response);
    if (status === 403) {
      const { extractWWWAuthenticateParams } = await import("../auth/sdk.js");
      const { error, scope } = extractWWWAuthenticateParams(response);
      if (error !== "insufficient_scope") return fault;
      if (scope) await this.#tokens?.wantScope(scope);
    } else if (status !== 401) return fault;
    const need = status === 401 ? "needs a login" : "needs a login with more permissions";
    const message = this.#tokens
      ? `${need} (HTTP ${status}); run: mcp-script auth ${this.#name}`
      : `rejected the credentials in its configuration (HTTP ${status})`;
    return new Fault("NEEDS_AUTH", message, { ...fault.facts, detail: undefined, sent: false });
  }
}
