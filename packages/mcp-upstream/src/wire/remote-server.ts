import { unescape as percentDecode } from "node:querystring";
import { extractWWWAuthenticateParams, SdkHttpError } from "@modelcontextprotocol/client";
import { asFault, Fault } from "./errors.js";
import { createHttpClient, type HttpClient } from "./http-client.js";
import { isObject, parseOrUndefined } from "./json.js";
import { Tokens } from "./tokens.js";
import type { RemoteSpec } from "./types.js";
import type { Context } from "./wire.js";

export const httpError = (httpStatus: number, detail?: string): Fault =>
  new Fault("HTTP_ERROR", `answered with HTTP ${httpStatus}`, { httpStatus, detail });

const ERROR_BODY_CHARS = 16_384;

/** The message of a JSON-RPC error, else the start of the body. A web page explains nothing. */
function gistOf(body: unknown): string | undefined {
  if (typeof body !== "string" || body.trimStart().startsWith("<")) return undefined;
  const start = body.slice(0, ERROR_BODY_CHARS);
  const parsed = parseOrUndefined(start);
  const message = isObject(parsed) && isObject(parsed.error) ? parsed.error.message : undefined;
  return typeof message === "string" ? message : start;
}

/** Finds our own fault in what the SDK wrapped around it, or translates the SDK's. */
export function explainHttpError(error: unknown): Fault {
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if (cause instanceof Fault) return cause;
    if (cause instanceof SdkHttpError) {
      return httpError(cause.status, gistOf(cause.status < 400 ? cause.message : cause.data.text));
    }
    // A parser quotes a few characters of the text, too few for a secret to be recognised.
    if (cause instanceof SyntaxError) return new Fault("PROTOCOL_ERROR", "sent invalid JSON");
    if (cause instanceof TypeError && cause.message === "terminated") {
      return new Fault("CONNECTION_LOST", "dropped the connection");
    }
  }
  return asFault(error);
}

/** A server's URL together with whatever gets a request let in. */
export class Endpoint {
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
    for (const [name, value] of Object.entries(context.inheritedEnv ?? {})) {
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

  /** A request that was turned away with 401 did not run, so it is sent again with a new token. */
  async fetch(url: string | URL, init?: RequestInit, onTooLarge?: () => void): Promise<Response> {
    const send = (token: string | undefined) => {
      const headers = new Headers(init?.headers);
      for (const [name, value] of this.headers) if (!headers.has(name)) headers.set(name, value);
      if (token !== undefined) headers.set("authorization", `Bearer ${token}`);
      return this.http.fetch(url, { ...init, headers }, onTooLarge);
    };
    const token = await this.#tokens?.current();
    let response = await send(token);
    if (response.status === 401 && token !== undefined) {
      await response.body?.cancel();
      const renewed = await this.#tokens?.replace(token);
      if (renewed !== undefined) response = await send(renewed);
    }
    if (response.status === 401 || response.status === 403) await this.#checkAccess(response);
    return response;
  }

  async close(): Promise<void> {
    await this.#tokens?.settled();
    await this.http.close();
  }

  async #checkAccess(response: Response): Promise<void> {
    const { status } = response;
    const { error, scope } = extractWWWAuthenticateParams(response);
    if (status === 403 && error !== "insufficient_scope") return;
    await response.body?.cancel();
    if (status === 403 && scope) await this.#tokens?.wantScope(scope);
    const need = status === 401 ? "needs a login" : "needs a login with more permissions";
    const message = this.#tokens
      ? `${need} (HTTP ${status}); run: mcp-script auth ${this.#name}`
      : `rejected the credentials in its configuration (HTTP ${status})`;
    throw new Fault("NEEDS_AUTH", message, { unsent: true });
  }
}
