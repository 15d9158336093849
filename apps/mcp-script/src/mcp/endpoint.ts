import { type AgentTool, createAgentTools, type Mode } from "@x/mcp-client/agent";
import type { EndpointOptions } from "@x/mcp-endpoint";
import type { App } from "../app.js";
import { INFO } from "../common/version.js";
import type { Inspector } from "../inspector/inspector.js";
import { codeExecutionTool } from "../mcpproxy/code-execution-tool.js";

export interface McpOptions {
  mode?: Mode | undefined;
  mcpproxy?: boolean | undefined;
}

/** A run that waits for a person holds an engine, so only half of them may. */
export function maxWaitingRuns({ config }: App): number {
  return Math.ceil((config.settings.pool?.maxRunning ?? 64) / 2);
}

/**
 * What hosts get, over stdio or HTTP. `onListed` is called when they first have their list.
 * The inspector asks for approval where a host cannot.
 */
export function endpointOptions(
  app: App,
  { mode = app.agentOptions.mode, mcpproxy }: McpOptions,
  onListed: () => void,
  inspector?: Inspector,
): EndpointOptions {
  const extra = mcpproxy || app.config.mcpproxy ? [codeExecutionTool(app)] : [];
  const isOff = app.config.mcpproxy?.isEnabled === false;
  const served = (tool: AgentTool): AgentTool => ({
    ...tool,
    async execute(args, caller) {
      await app.policy.refresh();
      return tool.execute(args, {
        ...caller,
        approve: caller?.approve ?? inspector?.approverFor("mcp"),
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
    limits: { maxParkedCalls: maxWaitingRuns(app) },
    onError: (error) => app.log("warn", error.message),
  };
}
