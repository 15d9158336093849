import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

export interface CallbackServer {
  redirectUrl: string;
  state: string;
  /** The query of the first redirect that carries `state`. */
  redirected: Promise<URLSearchParams>;
  close(): void;
}

/** Where the browser comes back to after a login. It listens on loopback only. */
export async function listenForCallback(fixedPort: number | undefined): Promise<CallbackServer> {
  const state = randomUUID();
  const server = createServer();
  const redirected = new Promise<URLSearchParams>((resolve) => {
    server.on("request", (request, response) => {
      const url = URL.parse(request.url ?? "", "http://localhost");
      const headers = { "content-type": "text/plain; charset=utf-8", connection: "close" };
      if (url?.pathname !== "/callback" || url.searchParams.get("state") !== state) {
        response.writeHead(400, headers).end("This is not the login that was started.");
        return;
      }
      response.once("close", () => resolve(url.searchParams));
      response.writeHead(200, headers).end("You can close this tab and return to the terminal.");
    });
  });
  await once(server.listen(fixedPort ?? 0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    // A fixed port goes with a client registered beforehand, usually under this host name.
    redirectUrl: `http://${fixedPort ? "localhost" : "127.0.0.1"}:${port}/callback`,
    state,
    redirected,
    close: () => server.close().closeAllConnections(),
  };
}
