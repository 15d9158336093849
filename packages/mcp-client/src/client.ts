import type { RawResult, Tool } from "@x/mcp-connection";
import {
  type Docs,
  needsLearning,
  returnTypeOf,
  type ToolReturnType,
  toolsToDts,
} from "@x/schema-to-dts";
import { checkArguments } from "@x/script-check";
import { exportTypes, type ImportReport, importTypes, type SharedTool } from "@x/type-infer";
import { createTypeStore } from "@x/type-infer/store";
import { Budget } from "./budget.js";
import { Catalog } from "./catalog.js";
import { Checker } from "./checker.js";
import { callTool, passThrough } from "./direct-call.js";
import { Learning } from "./learning.js";
import { isReadOnly, type Policy } from "./policy.js";
import type { Services } from "./run.js";
import { ScriptExecution } from "./script-execution.js";
import type {
  Answer,
  CallerOptions,
  CallRequest,
  Execution,
  McpScriptClientOptions,
  ScriptRequest,
} from "./types.js";

export interface DeclarationOptions {
  docs?: Docs | undefined;
  only?: ((server: string, tool: string) => boolean) | undefined;
}

const NO_POLICY: Policy = {};

/** Runs scripts against MCP servers, and learns what their tools return. */
export class McpScriptClient {
  readonly #services: Services;
  readonly #scripts: ScriptExecution;

  constructor(options: McpScriptClientOptions) {
    const { policy = NO_POLICY } = options;
    const catalog = new Catalog(
      options.servers,
      typeof policy === "function" ? policy : () => policy,
    );
    const learning = new Learning(options.types ?? createTypeStore(), catalog);
    const checker = options.check === false ? undefined : new Checker(catalog, learning);
    this.#services = {
      options,
      catalog,
      learning,
      checker,
      budget: new Budget(),
      restartsTold: new Map(),
    };
    this.#scripts = new ScriptExecution(this.#services);
  }

  get serverNames(): readonly string[] {
    return this.#services.catalog.serverNames;
  }

  /** A failed script is a value, never a rejection. */
  executeScript(request: ScriptRequest): Promise<Execution> {
    return this.#scripts.execute(request);
  }

  callTool(request: CallRequest): Promise<Answer> {
    return callTool(this.#services, request);
  }

  /** For a host that shows the tool to its user itself, and so asks about destructive ones itself. */
  passThrough(request: CallRequest): Promise<RawResult> {
    return passThrough(this.#services, request);
  }

  /** The code of a recent run, to run afresh. */
  scriptOf(runId: string): Promise<{ code: string; language?: string | undefined } | undefined> {
    return this.#scripts.scriptOf(runId);
  }

  /** One server's live list, less what is filtered or denied. Rejects if the server fails. */
  async listTools(server: string): Promise<Tool[]> {
    return (await this.#services.catalog.live(server, { refresh: true })).tools;
  }

  /** The lists that are at hand, without waiting. Each is the same array until it changes. */
  knownTools(): Record<string, Tool[]> {
    return this.#services.catalog.snapshot();
  }

  /** Declares the tools at hand. */
  knownDeclarations(options: DeclarationOptions = {}): string {
    return toolsToDts(this.knownTools(), { ...options, learned: this.#services.learning.schemaOf });
  }

  /** Lists the servers that have no list yet, and declares all tools. Rejects if a server fails. */
  async declarations(options?: DeclarationOptions): Promise<string> {
    const { catalog } = this.#services;
    await Promise.all(
      catalog.serverNames.map((server) => catalog.known(server) ?? catalog.live(server)),
    );
    return this.knownDeclarations(options);
  }

  returnType(server: string, tool: Tool): ToolReturnType {
    return returnTypeOf(tool, this.#services.learning.schemaOf(server, tool.name));
  }

  /** Calls each tool that has something to teach, is read-only and needs no arguments. */
  async learnTypes({
    servers = this.serverNames,
    ...caller
  }: CallerOptions & { servers?: readonly string[] } = {}): Promise<
    { server: string; tool: string; error?: string }[]
  > {
    const reports = servers.map(async (server) => {
      const tools = await this.listTools(server).catch(() => []);
      const done = [];
      for (const tool of tools.filter(isSafeToSample)) {
        const answer = await this.callTool({ ...caller, server, tool: tool.name, trim: false });
        done.push({ server, tool: tool.name, ...(!answer.ok && { error: answer.error.message }) });
      }
      return done;
    });
    return (await Promise.all(reports)).flat();
  }

  /** The learned types of the known tools, as a JSON document to commit. */
  exportTypes(): string {
    return exportTypes(this.#services.learning.store, this.#typeKeys());
  }

  importTypes(document: string): ImportReport {
    return importTypes(this.#services.learning.store, document, this.#typeKeys());
  }

  /** Policy rules that match no tool, and so are probably misspelt. */
  idleRules(): string[] {
    return this.#services.catalog.idleRules();
  }

  /** Starts the TypeScript compiler and the sandbox, so that the first script is as quick as later ones. */
  warmUp(): Promise<void> {
    return this.#scripts.warmUp();
  }

  /** Ends the sandbox and saves what was learned; rejects if that fails. Connections stay open. */
  async close(): Promise<void> {
    await Promise.all([this.#scripts.close(), this.#services.learning.store.flush()]);
  }

  #typeKeys(): SharedTool[] {
    const { catalog } = this.#services;
    return Object.entries(this.knownTools()).flatMap(([server, tools]) =>
      tools.map((tool) => catalog.typeKey(server, tool)),
    );
  }
}

function isSafeToSample(tool: Tool): boolean {
  const { required } = tool.inputSchema;
  const needsArguments =
    (Array.isArray(required) && required.length > 0) || checkArguments(tool, {}).length > 0;
  return isReadOnly(tool) && !needsArguments && needsLearning(tool);
}
