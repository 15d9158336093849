import { type JsonSchema, schemaToType } from "@x/schema-to-dts";
import type { Recognition } from "@x/text-formats/recognize";
import { createMemoryTypeStore, type ResultContext } from "@x/type-infer";
import type { ListedTool } from "../catalog/listing.js";
import type { ToolText } from "./text.js";

const MAX_KEPT = 50;
const MAX_KEPT_BYTES = 16 * 1024 * 1024;
const MAX_SHAPES_SHOWN = 3;
const MAX_SHOWN_BYTES = 20_000;
const MAX_SHAPE_CHARACTERS = 400;
const KEY = { server: "", tool: "", fingerprint: "" };

interface Kept {
  value: unknown;
  context: ResultContext;
  bytes: number;
}

/** One tool's results in one run. Where their shape follows the arguments, only these can tell it. */
export class ToolResults {
  readonly tool: ListedTool;
  /** Nothing was known of the tool before this run. */
  readonly isNew: boolean;
  varies = false;
  /** How many of its texts have been read for data. */
  textsRead = 0;
  /** It has given one element bare, or null for none, before it was known to give a list. */
  wasBare = false;
  /** The first text that held data, or else the last. */
  text: (ToolText & { found?: Recognition | undefined }) | undefined;
  lastText: ToolResults["text"];
  readonly #kept: Kept[] = [];
  #bytes = 0;
  #isComplete = true;

  constructor(tool: ListedTool, isNew: boolean) {
    this.tool = tool;
    this.isNew = isNew;
  }

  keep(value: unknown, { args: _args, ...context }: ResultContext, bytes: number): void {
    const fits = this.#kept.length < MAX_KEPT && this.#bytes + bytes <= MAX_KEPT_BYTES;
    this.#isComplete &&= fits;
    if (!fits) return;
    this.#bytes += bytes;
    this.#kept.push({ value, context, bytes });
  }

  /** What fits all of them, for the checker. */
  schema(): JsonSchema | undefined {
    return this.varies && this.#isComplete ? schemaOf(this.#kept) : undefined;
  }

  /** The last few distinct types, of the results that the answer does not show whole. */
  shapes(shows: (json: string) => boolean): string[] {
    const all = this.#kept
      .slice(-2 * MAX_SHAPES_SHOWN)
      .filter(({ value, bytes }) => bytes > MAX_SHOWN_BYTES || !shows(JSON.stringify(value)));
    const texts = all.map((one) =>
      schemaToType(schemaOf([one]) ?? {}, { maxLength: MAX_SHAPE_CHARACTERS }),
    );
    return [...new Set(texts)].slice(-MAX_SHAPES_SHOWN);
  }
}

function schemaOf(results: Kept[]): JsonSchema | undefined {
  const store = createMemoryTypeStore();
  for (const { value, context } of results) store.learn(KEY, value, { ...context, isExact: true });
  return store.schema(KEY);
}
