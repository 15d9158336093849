import type { RawResult } from "@x/mcp-connection";
import type { Payload } from "../calls/decode.js";
import type { ListedTool } from "../catalog/listing.js";
import { leftBehindHint, mismatchHint } from "./hints.js";
import type { Learning } from "./learning.js";

const MAX_DRIFT_LINES = 5;

/** What one run's successful results teach. */
export class Observations {
  readonly #learning: Learning;
  readonly #queue: [ListedTool, study: () => void][] = [];
  /** The tools that answered, by path, and whether this run was the first to see their results. */
  readonly #tools = new Map<string, { tool: ListedTool; isNew: boolean }>();
  /** By subject, so that a hundred calls of one tool say a thing once. */
  readonly #hints = new Map<string, string>();
  #hasChangedTypes = false;

  constructor(learning: Learning) {
    this.#learning = learning;
  }

  learnFrom(tool: ListedTool, payload: Payload): void {
    this.#later(tool, () => {
      const { isNew = !this.#learning.schemaOf(tool) } = this.#tools.get(tool.path) ?? {};
      this.#tools.set(tool.path, { tool, isNew });
      const { changed, drift } = this.#learning.learn(tool, payload);
      this.#hasChangedTypes ||= changed;
      // A change from what this same run first showed is no surprise to anyone.
      if (drift.length === 0 || isNew) return;
      const lines = drift.slice(0, MAX_DRIFT_LINES).join("; ");
      this.#note("drift", tool, () => `${tool.path} returned a shape not seen before: ${lines}`);
    });
  }

  /** For a caller that gets `payload`, and so does not see the rest of the result. */
  noteDecoded(tool: ListedTool, result: RawResult, payload: Payload): void {
    this.#later(tool, () => {
      this.#note("mismatch", tool, () => mismatchHint(tool, result, payload));
      this.#note("left behind", tool, () => leftBehindHint(tool, result, payload));
    });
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
    const told = [...this.#tools.values()].flatMap(({ tool }) => this.#learning.tell(tool) ?? []);
    return told.length > 0 ? told.join("\n") : undefined;
  }

  /** The result goes to the script first. We study it while the script's thread takes it in. */
  #later(tool: ListedTool, study: () => void): void {
    if (this.#queue.push([tool, study]) === 1) setImmediate(() => this.#study());
  }

  #study(): void {
    for (const [tool, study] of this.#queue.splice(0)) {
      try {
        study();
      } catch (error) {
        const { message } = error as Error;
        this.#note(
          "fault",
          tool,
          () => `The type of ${tool.path} could not be learned: ${message}`,
        );
      }
    }
  }

  #note(subject: string, { path }: ListedTool, hint: () => string | undefined): void {
    const text = this.#hints.get(`${subject} ${path}`) ?? hint();
    if (text !== undefined) this.#hints.set(`${subject} ${path}`, text);
  }
}
