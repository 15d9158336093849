import { estimateTokens } from "@x/compact";
import type { App } from "./app.js";

export interface ServerReport {
  name: string;
  state: string;
  transport?: string;
  protocolVersion?: string | undefined;
  tools?: number;
  /** Estimates: of the tools' definitions as MCP lists them, and of their declarations. */
  rawTokens?: number;
  declarationTokens?: number;
  message?: string | undefined;
}

/** Each configured server as it is now. Connects to none. */
export function reportServers({ config, client, upstreams }: App): ServerReport[] {
  const known = new Map(Object.entries(client.knownTools()));
  const usable = config.servers.map(({ name, spec }): ServerReport => {
    const { state = "idle", error, protocolVersion } = upstreams.get(name)?.status() ?? {};
    const tools = known.get(name);
    const costs = tools && {
      tools: tools.length,
      rawTokens: estimateTokens(JSON.stringify(tools)),
      declarationTokens: estimateTokens(
        client.knownDeclarations({ docs: "brief", only: (server) => server === name }),
      ),
    };
    return { name, state, transport: spec.transport, protocolVersion, ...costs, message: error };
  });
  return [
    ...usable,
    ...config.skipped.map(({ name, reason, message }) => ({ name, state: reason, message })),
  ];
}
