import { type AgentTool, createAgentTools, type Mode } from "@x/mcp-client/agent";
import type { EndpointOptions } from "@x/mcp-endpoint";
import type { App } from "./app.js";
import { codeExecutionTool } from "./code-execution-tool.js";
import { INFO } from "./version.js";

export interface McpOptions {
  mode?: Mode | undefined;
  mcpproxy?: boolean | undefined;
}

/** What hosts get, over stdio or HTTP. `onListed` is called when they first have their list. */
export function endpointOptions(
  app: App,
  { mode = app.agentOptions.mode, mcpproxy }: McpOptions,
  onListed: () => void,
): EndpointOptions {
  const extra = mcpproxy || app.config.mcpproxy ? [codeExecutionTool(app)] : [];
  const isOff = app.config.mcpproxy?.isEnabled === false;
  const served = (tool: AgentTool): AgentTool => ({
    ...tool,
    async execute(args, caller) {
      await app.policy.refresh();
      return tool.execute(args, {
        ...caller,
        frontEnd: "mcp",
        limits: { timeoutMs: app.config.mcpproxy?.timeoutMs },
      });
    },
  });
  return {
    info: INFO,
    async tools() {
      const agent = await createAgentTools(app.client, { ...app.agentOptions, mode });
      onListed();
      const isOffered = ({ name }: AgentTool) => !(isOff && name === "execute_mcp_script");
      return { list: () => [...agent.list().filter(isOffered), ...extra].map(served) };
    },
    onToolsChanged:
      (mode ?? "script") === "script"
        ? undefined
        : (listener) => {
            const stops = [...app.upstreams.values()].map((upstream) =>
              upstream.onToolsChanged(listener),
            );
            return () => {
              for (const stop of stops) stop();
            };
          },
    // A run that waits for an answer holds an engine, and a host cannot withdraw it.
    limits: { maxParkedCalls: Math.ceil((app.config.settings.pool?.maxRunning ?? 64) / 2) },
    onError: (error) => app.log("warn", error.message),
  };
}
