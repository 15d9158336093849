import type { Approver } from "@x/mcp-client";
import { Hono, type MiddlewareHandler } from "hono";
import type { App } from "../app.js";
import { maxWaitingRuns } from "../mcp/endpoint.js";
import { Access } from "./access.js";
import { apiRoutes } from "./api.js";
import { ApprovalDesk } from "./approval-desk.js";
import { pageRoutes } from "./page.js";

export interface Inspector {
  /** They check credentials themselves, and then apply `admit` to the API's requests. */
  routes(apiKey: string, admit: MiddlewareHandler[]): Hono;
  /** Asks whoever has the page open as an approver. Undefined while nobody has. */
  approverFor(frontEnd: string): Approver | undefined;
  /** Releases the pages that are waiting for news, and the runs that are waiting for them. */
  close(): void;
}

export function createInspector(app: App): Inspector {
  const desk = new ApprovalDesk(maxWaitingRuns(app));
  const closing = new AbortController();
  return {
    routes(apiKey, admit) {
      const access = new Access(apiKey);
      const api = apiRoutes(app, { access, desk, closing: closing.signal }, admit);
      return new Hono().route("/", pageRoutes(access)).route("/api/v1/inspector", api);
    },
    approverFor: (frontEnd) => desk.approverFor(frontEnd),
    close() {
      closing.abort();
      desk.vacate();
    },
  };
}
