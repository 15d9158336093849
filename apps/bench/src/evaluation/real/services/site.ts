import { createServer } from "node:http";
import { exportedFiles } from "../seed/exports.js";
import { brokenEndpoints, portalPages } from "../seed/portal.js";
import { type Defer, listen } from "./daemon.js";

/** Serves the exports and the portal. Each POST's path is added to `posts`. */
export async function startSite(posts: string[], defer: Defer): Promise<string> {
  const server = createServer(({ method, url = "" }, response) => {
    const send = (status: number, type: string, body: string) =>
      response.writeHead(status, { "content-type": `${type}; charset=utf-8` }).end(body);
    const path = url.replace(/\?page=1$/, "");
    if (method === "POST") {
      posts.push(path);
      return response.writeHead(303, { location: "/claims" }).end();
    }
    const file = exportedFiles[path];
    if (file) return send(200, file.type, file.body);
    const page = portalPages(posts)[path];
    if (page) return send(200, "text/html", page);
    if (path.startsWith("/api/widgets/"))
      return send(brokenEndpoints[path] ?? 200, "application/json", "{}");
    return send(path === "/favicon.ico" ? 204 : 404, "text/plain", "Not found");
  });
  return `http://${await listen(server, defer)}`;
}
