import { once } from "node:events";
import type { App } from "../../app.js";
import type { McpOptions } from "../../mcp/endpoint.js";
import { type GlobalOptions, withApp } from "../session.js";

export interface ServeOptions extends GlobalOptions, McpOptions {
  http?: string | true;
}

/** Lets the answer to the first `tools/list` leave before the machine gets busy. */
const WARM_UP_DELAY_MS = 20;

export async function serve(options: ServeOptions): Promise<void> {
  await withApp(options, "serve", async (app, stop) => {
    const { endpointOptions } = await import("../../mcp/endpoint.js");
    if (options.http !== undefined) {
      const { serveHttp } = await import("../../http/server.js");
      const inspector = (await import("../../inspector/inspector.js")).createInspector(app);
      const server = await serveHttp(
        app,
        options.http,
        endpointOptions(app, options, () => {}, inspector),
        inspector,
      );
      warmUp(app);
      if (!stop.aborted) await once(stop, "abort");
      await server.drain();
      return;
    }
    const { serveStdio } = await import("@x/mcp-endpoint");
    const endpoint = serveStdio(
      endpointOptions(app, options, () => setTimeout(warmUp, WARM_UP_DELAY_MS, app).unref()),
    );
    if (!stop.aborted) await Promise.race([endpoint.closed, once(stop, "abort")]);
    await endpoint.close();
  });
}

/** So that the first script is as quick as later ones, and cached tool lists are brought up to date. */
function warmUp({ client, log }: App): void {
  client.warmUp().catch((error: Error) => log("warn", error.message));
  const listings = client.serverNames.map((server) =>
    client
      .listTools(server)
      .catch(
        (error: Error & { code?: string }) =>
          error.code !== "CLOSED" && log("warn", error.message, { server }),
      ),
  );
  void Promise.all(listings).then(() => {
    for (const rule of client.idleRules())
      log("warn", `The policy rule ${JSON.stringify(rule)} matches no tool.`);
  });
}
