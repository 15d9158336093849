import type { RawResult, Tool } from "@x/mcp-connection";
import type { Catalog } from "./catalog.js";
import type { Learning } from "./learning.js";
import { leftBehindHint, mismatchHint } from "./result-hints.js";
import type { Payload } from "./unwrap.js";

export interface Observation {
  server: string;
  tool: Tool;
  result: RawResult;
  payload: Payload;
  /** The caller got `payload`, not the whole result. */
  isUnwrapped: boolean;
}

const MAX_DRIFT_LINES = 5;

/** What one run's successful results teach. */
export class Observations {
  readonly #catalog: Catalog;
  readonly #learning: Learning;
  readonly #queue: Observation[] = [];
  /** The tools that answered, with their servers. */
  readonly #tools = new Map<Tool, string>();
  readonly #newTools = new Set<Tool>();
  /** By subject, so that a hundred calls of one tool say a thing once. */
  readonly #hints = new Map<string, string>();
  #hasChangedTypes = false;

  constructor(catalog: Catalog, learning: Learning) {
    this.#catalog = catalog;
    this.#learning = learning;
  }

  /** The result goes to the script first. We study it while the script's thread takes it in. */
  add(observation: Observation): void {
    if (this.#queue.push(observation) === 1) setImmediate(() => this.#study());
  }

  hints(): string[] {
    this.#study();
    return [...this.#hints.values()];
  }

  hasChangedTypes(): boolean {
    this.#study();
    return this.#hasChangedTypes;
  }

  /** Declarations of the types that are news, for the tools that this run called. */
  news(): string | undefined {
    this.#study();
    const told = [...this.#tools].flatMap(
      ([tool, server]) => this.#learning.tell(server, tool) ?? [],
    );
    return told.length > 0 ? told.join("\n") : undefined;
  }

  #study(): void {
    for (const { server, tool, result, payload, isUnwrapped } of this.#queue.splice(0)) {
      const path = this.#catalog.pathOf(server, tool.name);
      const note = (subject: string, hint: () => string | undefined) => {
        const text = this.#hints.get(`${subject} ${path}`) ?? hint();
        if (text !== undefined) this.#hints.set(`${subject} ${path}`, text);
      };
      // A change from what this same run first showed is no surprise to anyone.
      if (!this.#tools.has(tool) && !this.#learning.schemaOf(server, tool.name))
        this.#newTools.add(tool);
      this.#tools.set(tool, server);
      try {
        const { changed, drift } = this.#learning.learn(server, tool, payload);
        this.#hasChangedTypes ||= changed;
        if (drift.length > 0 && !this.#newTools.has(tool))
          note(
            "drift",
            () =>
              `${path} returned a shape not seen before: ${drift.slice(0, MAX_DRIFT_LINES).join("; ")}`,
          );
        if (!isUnwrapped) continue;
        note("mismatch", () => mismatchHint(path, tool, result, payload));
        note("left behind", () => leftBehindHint(path, result, payload));
      } catch (error) {
        note(
          "fault",
          () => `The type of ${path} could not be learned: ${(error as Error).message}`,
        );
      }
    }
  }
}
