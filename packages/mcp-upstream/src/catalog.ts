import { repairTool } from "@x/mcp-connection";
import { messageOf } from "./errors.js";
import { readStateFile, writeStateFile } from "./state-file.js";
import type { Tool } from "./types.js";

/** The last list of tools seen, in this process or an earlier one. */
export class Catalog {
  readonly #path: string | undefined;
  readonly #log: (line: string) => void;
  readonly #listeners = new Set<(tools: Tool[]) => void>();
  #tools: Tool[] | undefined;
  #loaded = false;

  constructor(path: string | undefined, log: (line: string) => void) {
    this.#path = path;
    this.#log = log;
  }

  get tools(): Tool[] | undefined {
    if (!this.#loaded && this.#path !== undefined) {
      const stored = readStateFile(this.#path)?.tools;
      if (Array.isArray(stored)) this.#tools = stored.flatMap((tool) => repairTool(tool) ?? []);
    }
    this.#loaded = true;
    return this.#tools;
  }

  /** Returns the array already known if `tools` says the same. */
  update(tools: Tool[]): Tool[] {
    const known = this.tools;
    if (known && JSON.stringify(known) === JSON.stringify(tools)) return known;
    this.#tools = tools;
    const path = this.#path;
    if (path !== undefined) this.#attempt("cache the tools", () => writeStateFile(path, { tools }));
    for (const listener of [...this.#listeners]) {
      this.#attempt("report changed tools", () => listener(tools));
    }
    return tools;
  }

  subscribe(listener: (tools: Tool[]) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  #attempt(what: string, action: () => void): void {
    try {
      action();
    } catch (error) {
      this.#log(`could not ${what}: ${messageOf(error)}`);
    }
  }
}
