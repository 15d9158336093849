import type { StandardSchemaV1 } from "@standard-schema/spec";

export type JsonSchema = Record<string, unknown>;

type Parsed<Schema> = Schema extends StandardSchemaV1
  ? StandardSchemaV1.InferOutput<Schema>
  : unknown;

type Literal = "" | 0 | boolean | [] | Literal[] | { [key: string]: Literal };

/** The second part adds no value. It keeps `"sent"` from widening to `string` during inference. */
type Returned<Schema> = Parsed<Schema> | (Schema extends never ? Literal : never);

/** A function that scripts can call. `Input` and `Output` are the types of its schemas. */
export interface FunctionTool<Input = StandardSchemaV1, Output = unknown> {
  description: string;
  /** A Standard Schema for an object. `execute` gets what it parses. */
  input: Input;
  /** Declares what `execute` returns, and changes nothing of it. Without it, the type is learned. */
  output?: Output;
  /** For a schema that cannot give its own JSON Schema. */
  inputJsonSchema?: JsonSchema;
  outputJsonSchema?: JsonSchema;
  /** As in MCP. `destructiveHint` makes each call wait for approval. */
  annotations?: {
    title?: string;
    readOnlyHint?: boolean;
    destructiveHint?: boolean;
    idempotentHint?: boolean;
    openWorldHint?: boolean;
  };
  execute(
    args: Parsed<Input>,
    context: { signal: AbortSignal },
  ): Returned<Output> | PromiseLike<Returned<Output>>;
}

/** TypeScript infers one type for each key from a mapped type, so each schema has its own. */
export type FunctionTools<Inputs, Outputs> = {
  [Name in keyof Inputs]: FunctionTool<Inputs[Name], Outputs[Name & keyof Outputs]>;
} & { [Name in keyof Outputs]: { output?: Outputs[Name]; description: string } };
