import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { EndpointOptions } from "@x/mcp-endpoint";
import { createHttpEndpoint } from "@x/mcp-endpoint/http";
import { Hono, type MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import type { App } from "../app.js";
import { RequestError, UserError } from "../common/errors.js";
import type { Inspector } from "../inspector/inspector.js";
import { parseAddress } from "./address.js";
import { limitBody } from "./body-limit.js";
import { checkCaller, credentialOf, isLoopback, isSameSecret, requireKey } from "./guards.js";
import { apiKey } from "./keys.js";
import { failure } from "./responses.js";
import { restRoutes } from "./rest.js";

/** After the last answer, how long slow readers and idle streams get before they are cut off. */
const LINGER_MS = 5000;

export async function serveHttp(
  app: App,
  address: string | true,
  mcp: EndpointOptions,
  inspector: Inspector,
): Promise<{ drain(): Promise<void> }> {
  const { host, port } = address === true ? defaultAddress(app) : parseAddress(address);
  const { log, config } = app;
  const endpoint = createHttpEndpoint(mcp);
  const running = new Set<Promise<void>>();
  let isDraining = false;

  const routes = new Hono();
  routes.use(checkCaller({ host, ...config.settings.http }));
  if (config.settings.http?.allowedOrigins)
    routes.use(cors({ origin: (origin) => origin, exposeHeaders: ["Mcp-Session-Id", "X-Run-Id"] }));
  routes.on("GET", ["/healthz", "/health"], (c) =>
    isDraining ? shuttingDown(c) : c.json({ status: "ok" }),
  );
  const untilDraining: MiddlewareHandler = async (c, next) => {
    if (isDraining) return shuttingDown(c);
    const request = next();
    running.add(request);
    return request.finally(() => running.delete(request));
  };
  const key = apiKey();
  routes.route("/", inspector.routes(key, [limitBody, untilDraining]));
  const theirs = mcpproxyKey(app);
  const requireOurs = requireKey(key);
  const requireEither: MiddlewareHandler = (c, next) =>
    theirs && isSameSecret(credentialOf(c), theirs) ? next() : requireOurs(c, next);
  routes.use(requireEither, limitBody);
  routes.on("ALL", ["/mcp", "/mcp/code"], (c) => endpoint.fetch(c.req.raw));
  routes.use(untilDraining);
  routes.route("/api/v1", restRoutes(app, inspector));
  routes.notFound((c) =>
    failure(c, 404, "NOT_FOUND", "There is no such route. See /api/v1/openapi.json."),
  );
  routes.onError((error, c) => {
    if (error instanceof RequestError) return failure(c, error.status, error.code, error.message);
    log("error", error.message, { stack: error.stack });
    return failure(
      c,
      500,
      "EXECUTION_FAILED",
      "The request failed. The server's log has the cause.",
    );
  });

  const server = createServer(getRequestListener(routes.fetch));
  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    throw new UserError(
      `Cannot listen on ${host}:${port}: ${error.code === "EADDRINUSE" ? "the port is in use" : error.message}.`,
      1,
    );
  });
  const url = `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  log(
    "info",
    `Listening on ${url}. "mcp-script key" prints the key. A browser there gets the inspector.`,
    { url },
  );
  if (!isLoopback(host))
    log(
      "warn",
      "This address is not loopback, and the key travels unencrypted. Put a TLS proxy in front.",
    );

  return {
    async drain() {
      log("info", "Finishing the requests under way.");
      isDraining = true;
      inspector.close();
      const closed = once(server.close(), "close");
      await Promise.allSettled([endpoint.drain(), ...running]);
      await endpoint.close();
      const sweep = setInterval(() => server.closeIdleConnections(), 20);
      const cutOff = setTimeout(() => server.closeAllConnections(), LINGER_MS);
      await closed;
      clearInterval(sweep);
      clearTimeout(cutOff);
    },
  };
}

/** mcpproxy's `listen` can choose the port, but only the command line opens us to the network. */
function defaultAddress({ config, log }: App): { host: string; port: number } {
  const listen = config.mcpproxy?.listen;
  const fallback = parseAddress(true);
  if (listen === undefined) return fallback;
  const subject = `${config.path}: listen is ${JSON.stringify(listen)}`;
  try {
    const { host, port } = parseAddress(listen);
    // To mcpproxy, a port with no host means every interface.
    if (isLoopback(host) && !listen.startsWith(":")) return { host, port };
    log("warn", `${subject}, but only loopback is served unless you pass --http HOST:PORT.`);
    return { ...fallback, port };
  } catch {
    log("warn", `${subject}, which is not HOST:PORT, so it is ignored.`);
    return fallback;
  }
}

function mcpproxyKey({ config, log }: App): string | undefined {
  const key = config.mcpproxy?.apiKey;
  // Taken as written, a reference would be a key that anyone can guess.
  if (!key || !/\$\{.*\}/.test(key)) return key;
  log(
    "warn",
    `${config.path}: api_key holds a reference, so it is ignored. Set MCP_SCRIPT_API_KEY to the key.`,
  );
  return undefined;
}

function shuttingDown(c: Parameters<typeof failure>[0]): Response {
  return failure(c, 503, "SHUTTING_DOWN", "The server is shutting down.");
}
