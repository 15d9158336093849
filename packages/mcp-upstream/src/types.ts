import type { Connection, Tool } from "@x/mcp-connection";
import type { Store } from "@x/store";

export type { RemoteSpec, ServerSpec, StdioSpec } from "@x/mcp-connection";

export type Environment = Readonly<Record<string, string | undefined>>;

/** Where cached catalogs and OAuth logins are kept. Without either option, nowhere. */
export interface StateOptions {
  store?: Store | undefined;
  /** Short for a file store on this folder. */
  stateDirectory?: string;
}

export interface UpstreamOptions extends StateOptions {
  /** Usually `process.env`. Only the basics (such as PATH), proxies and CA settings are used. */
  inheritedEnv?: Environment;
  clientInfo?: { name: string; version: string };
  /** Tells servers that they may ask the user questions. */
  canElicit?: boolean;
  /** The server's stderr, and notes on what was tolerated: one line at a time, secrets removed. */
  onLog?: (line: string) => void;
}

export interface AuthorizeOptions extends Omit<UpstreamOptions, "canElicit" | "onLog"> {
  /** Shows the login page to the user. The URL is HTTPS, or HTTP on loopback. */
  openUrl(url: string): unknown;
  /** The only deadline of the login. */
  signal?: AbortSignal;
}

export interface UpstreamStatus {
  state: "idle" | "connecting" | "ready" | "failed" | "needs-auth";
  error?: string;
  protocolVersion?: string;
  /** Connections made after the first. Each one has lost whatever the server kept in memory. */
  restarts: number;
  instructions?: string;
}

export interface Upstream extends Connection {
  /** A hash of the spec without its credentials. */
  readonly identity: string;
  readonly fingerprint: string;
  /** The live list, else the one cached on disk. The same array until the list changes. */
  knownTools(): Tool[] | undefined;
  /** Called whenever `knownTools()` becomes another array. Returns the way to unsubscribe. */
  onToolsChanged(listener: (tools: Tool[]) => void): () => void;
  status(): UpstreamStatus;
  /** Final: later calls fail with `CLOSED`. So do those under way, unless `drain` lets them finish. */
  close(options?: { drain?: boolean }): Promise<void>;
}
