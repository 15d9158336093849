import { createHttpEndpoint, type HttpEndpoint } from "@x/mcp-endpoint/http";
import type { Replica } from "@x/mcp-endpoint/replicas";
import type { Store } from "@x/store";
import type { App } from "../app.js";
import { isReplicated } from "../config/home.js";
import { ApprovalDesk } from "../inspector/approval-desk.js";
import { maxWaitingRuns } from "../mcp/endpoint.js";
import type { McpOptions } from "../mcp/gateway.js";
import { HttpHosts } from "../mcp/http-hosts.js";
import type { User } from "./people.js";

/** As long as an MCP session lasts. Their servers have been stopped long before. */
const FORGET_AFTER_MS = 24 * 3_600_000;
const SWEEP_MS = 3_600_000;
const HOW_TO_RESUME =
  "Make the same call again, unchanged: an interrupted script resumes, and its writes are not sent twice.";

/** All that one person has in this process. Nothing in it is reached by anybody else's request. */
export interface Member {
  app: App;
  endpoint: HttpEndpoint;
  desk: ApprovalDesk;
}

interface Entry extends Member {
  /** As their latest request showed them. */
  user: User | undefined;
  hosts: HttpHosts;
  usedAt: number;
}

interface Options {
  mcp: McpOptions;
  /** For what must last as long as the gateway does, and be seen by its other replicas. */
  sessions: Store;
  /** Whether the holder of the gateway's own key is on this machine. */
  isLocal: boolean;
}

/** The people who use the gateway. The holder of its own key is one of them, with no name. */
export class Members {
  readonly #app: App;
  readonly #options: Options;
  readonly #replica: Replica | undefined;
  readonly #entries = new Map<string | undefined, Entry>();
  readonly #sweep = setInterval(() => this.#forgetIdle(), SWEEP_MS).unref();

  static async open(app: App, options: Options): Promise<Members> {
    if (!isReplicated()) return new Members(app, options);
    const { joinReplicas } = await import("@x/mcp-endpoint/replicas");
    const replica = await joinReplicas(options.sessions, {
      howToResume: HOW_TO_RESUME,
      onError: (error) => app.log("warn", error.message),
    });
    return new Members(app, options, replica);
  }

  private constructor(app: App, options: Options, replica?: Replica) {
    this.#replica = replica;
    this.#app = app;
    this.#options = options;
    this.of(undefined);
  }

  of(user: User | undefined): Member {
    const entry = this.#entries.get(user?.name) ?? this.#open(user);
    this.#entries.set(user?.name, entry);
    return Object.assign(entry, { user, usedAt: performance.now() });
  }

  /** Refuses new calls, and resolves when the running ones have answered. */
  async drain(): Promise<void> {
    const entries = [...this.#entries.values()];
    for (const { desk } of entries) desk.close();
    await Promise.allSettled(entries.map(({ endpoint }) => endpoint.drain()));
  }

  async close(): Promise<void> {
    clearInterval(this.#sweep);
    await Promise.all([...this.#entries.values()].map(close));
    await this.#replica?.close();
  }

  #open(user: User | undefined): Entry {
    const { mcp, sessions, isLocal } = this.#options;
    const latest = () => this.#entries.get(user?.name)?.user;
    const app = user ? this.#app.forUser(() => latest() ?? user) : this.#app;
    const desk = new ApprovalDesk(sessions, user?.name ?? "", maxWaitingRuns(app));
    const hosts = new HttpHosts(app, mcp, desk, isLocal && !user);
    const endpoint = createHttpEndpoint(hosts.options, this.#replica?.share(user?.name ?? ""));
    return { app, user, desk, hosts, endpoint, usedAt: 0 };
  }

  #forgetIdle(): void {
    for (const [name, entry] of this.#entries) {
      if (name === undefined || performance.now() - entry.usedAt < FORGET_AFTER_MS) continue;
      this.#entries.delete(name);
      void close(entry);
    }
  }
}

async function close({ app, user, endpoint, hosts }: Entry): Promise<void> {
  await endpoint.close();
  await Promise.all([hosts.close(), user && app.upstreams.close()]);
}
