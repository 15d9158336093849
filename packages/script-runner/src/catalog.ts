import type { CallContext } from "@x/sandbox";
import { nameTable } from "@x/sdk-names";
import { ToolRefusal } from "./tool-error.js";
import type { ToolSource } from "./tool-source.js";

const LITERAL_PATH = /\bsdk\.([\w$]+)\.([\w$]+)/g;
const MAX_KNOWN_PATHS = 32;

/** One run's view of the names under `sdk`. */
export class Catalog {
  readonly #source: ToolSource;
  readonly #missed = new Set<string>();
  /** The last name that the script looked for in vain, and what to tell its author. */
  lastMiss: { name: string; advice(): string } | undefined;

  constructor(source: ToolSource) {
    this.#source = source;
  }

  /** The `sdk.server.tool` paths that stand in `code` and exist. Only a shortcut for `has`. */
  pathsIn(code: string): [string, string][] {
    const paths = new Map<string, [string, string]>();
    for (const [path, server = "", tool = ""] of code.matchAll(LITERAL_PATH)) {
      const original = this.server(server);
      if (original !== undefined && this.#knownTool(original, tool) !== undefined)
        paths.set(path, [server, tool]);
      if (paths.size === MAX_KNOWN_PATHS) break;
    }
    return [...paths.values()];
  }

  server(name: string): string | undefined {
    return nameTable(this.#source.servers()).originalOf(name);
  }

  /** Asks the server only if the name is not in the list that we have. Throws if there is none such. */
  tool(server: string, name: string, context: CallContext): string | Promise<string> {
    return this.#knownTool(server, name) ?? this.#liveTool(server, name, context);
  }

  async has([serverName = "", toolName]: string[], context: CallContext): Promise<boolean> {
    const server = this.server(serverName);
    if (server === undefined) return this.#miss(serverName, "sdk", this.#source.servers());
    if (toolName === undefined || this.#knownTool(server, toolName) !== undefined) return true;
    // Waiting here would hold up the whole script. If the server is slow or down, its call says so.
    if (!this.#source.knownTools(server)) return true;
    // A loop that looks for a missing name asks the server once.
    const path = JSON.stringify([server, toolName]);
    const tools = this.#missed.has(path)
      ? this.#source.knownTools(server)
      : await this.#source.listTools(server, context).catch(() => undefined);
    if (this.#missed.size < MAX_KNOWN_PATHS) this.#missed.add(path);
    if (!tools || nameTable(tools).originalOf(toolName) !== undefined) return true;
    return this.#miss(toolName, `sdk.${serverName}`, tools);
  }

  async list([serverName]: string[], context: CallContext): Promise<[string[], string[]]> {
    const server = serverName === undefined ? undefined : (this.server(serverName) ?? serverName);
    const names =
      server === undefined
        ? this.#source.servers()
        : (this.#source.knownTools(server) ?? (await this.#source.listTools(server, context)));
    const { aliases } = nameTable(names);
    return [[...aliases.values()], names.filter((name) => aliases.get(name) !== name)];
  }

  #knownTool(server: string, name: string): string | undefined {
    const tools = this.#source.knownTools(server);
    return tools && nameTable(tools).originalOf(name);
  }

  async #liveTool(server: string, name: string, context: CallContext): Promise<string> {
    const tools = await this.#source.listTools(server, context);
    const tool = nameTable(tools).originalOf(name);
    if (tool === undefined && this.#source.isDenied?.(server, name)) {
      throw new ToolRefusal("PERMISSION_DENIED", "the operator's policy denies this tool");
    }
    if (tool === undefined) throw new Error(`tool not found. ${nameTable(tools).suggest(name)}`);
    return tool;
  }

  #miss(name: string, owner: string, names: readonly string[]): false {
    this.lastMiss = {
      name,
      advice: () => `${owner} has no ${JSON.stringify(name)}. ${nameTable(names).suggest(name)}`,
    };
    return false;
  }
}
