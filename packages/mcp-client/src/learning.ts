import type { Tool } from "@x/mcp-connection";
import {
  type JsonSchema,
  needsLearning,
  returnTypeOf,
  schemaToDts,
  schemaToType,
} from "@x/schema-to-dts";
import type { Learned, TypeStore } from "@x/type-infer";
import type { Catalog } from "./catalog.js";
import type { Payload } from "./unwrap.js";

/** A larger type is abbreviated in the answer. Search gives all of it. */
const MAX_TOLD_CHARACTERS = 4000;

const learnable = new WeakMap<Tool, boolean>();

function isLearnable(tool: Tool): boolean {
  if (!learnable.has(tool)) learnable.set(tool, needsLearning(tool));
  return learnable.get(tool) === true;
}

/** Learns return types from results, and remembers which of them no answer has carried yet. */
export class Learning {
  readonly store: TypeStore;
  readonly #catalog: Catalog;
  readonly #untold = new Set<string>();
  readonly #lastTold = new Map<string, string>();

  constructor(store: TypeStore, catalog: Catalog) {
    this.store = store;
    this.#catalog = catalog;
  }

  schemaOf = (server: string, name: string): JsonSchema | undefined => {
    const tool = this.#catalog.known(server)?.byName.get(name)?.tool;
    return tool && isLearnable(tool)
      ? this.store.schema(this.#catalog.typeKey(server, tool))
      : undefined;
  };

  learn(server: string, tool: Tool, payload: Payload): Pick<Learned, "changed" | "drift"> {
    if (!isLearnable(tool)) return { changed: false, drift: [] };
    const learned = this.store.learn(this.#catalog.typeKey(server, tool), payload.value);
    if (learned.changed) this.#untold.add(idOf(server, tool.name));
    return learned;
  }

  /** The tool's type if it is news, once. */
  tell(server: string, tool: Tool): string | undefined {
    const id = idOf(server, tool.name);
    if (!this.#untold.delete(id)) return undefined;
    const { source, schema } = returnTypeOf(tool, this.schemaOf(server, tool.name));
    if (source !== "learned") return undefined;
    const text = declare(this.#catalog.pathOf(server, tool.name), schema);
    if (text === this.#lastTold.get(id)) return undefined;
    this.#lastTold.set(id, text);
    return text;
  }
}

function idOf(server: string, tool: string): string {
  return JSON.stringify([server, tool]);
}

function declare(path: string, schema: JsonSchema): string {
  const whole = schemaToDts(schema, { name: "Result" }).trim();
  const type =
    whole.length <= MAX_TOLD_CHARACTERS
      ? whole
      : `type Result=${schemaToType(schema, { maxLength: MAX_TOLD_CHARACTERS })}`;
  return `// ${path} returns (observed):\n${type}`;
}
