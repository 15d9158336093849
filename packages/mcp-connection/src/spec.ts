// How to reach a server: what a config is read into, and what a connection is made from.

interface CommonSpec {
  /** `legacy` is any revision before 2026-07-28. Default: `auto`. */
  protocol?: "auto" | "legacy" | "modern";
  /** Bounds connecting, and each listing of tools. Default: 30 s. */
  startupTimeoutMs?: number;
}

export interface StdioSpec extends CommonSpec {
  transport: "stdio";
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd?: string;
}

export interface RemoteSpec extends CommonSpec {
  /** `auto` is Streamable HTTP, falling back to legacy SSE. */
  transport: "http" | "sse" | "auto";
  url: string;
  headers: Record<string, string>;
  oauth?: { clientId?: string; clientSecret?: string; scope?: string; callbackPort?: number };
}

export type ServerSpec = StdioSpec | RemoteSpec;
