import { openActivityLog, recordSpans } from "@x/activity";
import { type ActivityDetails, type ActivityRecord, McpScriptClient } from "@x/mcp-client";
import type { AgentToolsOptions } from "@x/mcp-client/agent";
import type { Connection } from "@x/mcp-connection";
import { createUpstream, type Upstream } from "@x/mcp-upstream";
import type { Sandbox } from "@x/sandbox";
import type { Transpiler } from "@x/transpile";
import type { TypeStore } from "@x/type-infer";
import { createTypeStore } from "@x/type-infer/store";
import type { Log } from "./common/log.js";
import { INFO } from "./common/version.js";
import type { Config } from "./config/config.js";
import { homeDirectory, inHome } from "./config/home.js";
import { LivePolicy } from "./config/live-policy.js";
import { openTranspiler } from "./scripts/engines.js";
import { StoredScripts } from "./scripts/stored-scripts.js";

export interface AppOptions {
  config: Config;
  sandbox: Sandbox;
  log: Log;
  readOnly: boolean;
  /** Whether this process outlives one request, and can put a server's questions to someone. */
  isServer: boolean;
  /** Without scripts there is no run to resume. */
  runsScripts: boolean;
}

/** Everything that the front ends share. */
export interface App {
  config: Config;
  log: Log;
  client: McpScriptClient;
  upstreams: Map<string, Upstream>;
  transpiler: Transpiler;
  types: TypeStore;
  scripts: StoredScripts;
  policy: LivePolicy;
  agentOptions: AgentToolsOptions;
  close(): Promise<void>;
}

/** Starts no server: each one starts when it is first needed. */
export async function openApp({
  config,
  sandbox,
  log,
  readOnly,
  isServer,
  runsScripts,
}: AppOptions): Promise<App> {
  const { settings } = config;
  const transpiler = await openTranspiler(settings);
  const policy = new LivePolicy(config, readOnly, log);
  const activity =
    settings.activity === "off" ? undefined : openActivityLog({ directory: inHome("activity") });
  const scripts = new StoredScripts(config.scriptsDirectory);
  const servers = config.servers.map(({ name, spec, allowsTool, toolTimeoutMs }) => {
    const connection = createUpstream(name, spec, {
      stateDirectory: homeDirectory(),
      inheritedEnv: process.env,
      clientInfo: INFO,
      canElicit: isServer,
      onLog: (line) => log("debug", line, { server: name }),
    });
    return [name, { connection, allowsTool, toolTimeoutMs }] as const;
  });
  const upstreams = new Map(servers.map(([name, { connection }]) => [name, connection]));

  async function onActivity(record: ActivityRecord, details: ActivityDetails): Promise<void> {
    const { time: _time, calls, ...fields } = record;
    log("info", record.kind === "script" ? "script run" : "tool call", {
      ...fields,
      calls: calls.length,
    });
    try {
      recordSpans(record);
      await activity?.append(record, settings.activity === "details" ? details : undefined);
    } catch (error) {
      log("warn", `The run was not recorded: ${(error as Error).message}`);
    }
  }

  const types = createTypeStore({ directory: inHome("types") });
  const client = new McpScriptClient({
    servers: Object.fromEntries([...servers, ...unusableServers(config)]),
    sandbox,
    transpiler,
    types,
    limits: settings.limits,
    check: settings.check,
    policy: () => policy.current,
    journal: { directory: inHome("journals"), saveAll: !isServer },
    howToApprove: (name) =>
      `Ask the user to allow it, by adding ${JSON.stringify(name)} to mcpScript.policy.allow in the config or by running it with --yes on the command line. Then ${runsScripts ? "resume" : "call it again"}.`,
    onActivity,
  });

  const { mode, autoThresholdTokens, maxAnswerTokens, trim } = settings;
  return {
    config,
    log,
    client,
    upstreams,
    transpiler,
    types,
    scripts,
    policy,
    agentOptions: {
      mode,
      autoThresholdTokens,
      maxAnswerTokens,
      trim: trim === true ? undefined : trim,
      scripts,
    },
    async close() {
      const closing = client.close().catch((error: Error) => log("warn", error.message));
      await Promise.all([closing, ...[...upstreams.values()].map((upstream) => upstream.close())]);
      await activity?.close();
    },
  };
}

/** They stay under `sdk`, so that whoever reaches for one learns why it does not work. */
function unusableServers({ skipped }: Config): [string, Connection][] {
  return skipped
    .filter(({ reason }) => reason === "unusable")
    .map(({ name, message }) => {
      const fail = () => Promise.reject(new Error(message));
      return [name, { identity: "", knownTools: () => undefined, listTools: fail, callTool: fail }];
    });
}
