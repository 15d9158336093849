import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { Connection, Tool } from "@x/mcp-connection";
import { callFunction } from "./call.js";
import { jsonSchemaOf } from "./json-schema.js";
import type { FunctionTool, FunctionTools } from "./types.js";

/** Makes a server of ordinary functions, to put in `servers` beside MCP clients. */
export function connectionFromFunctions<Inputs extends Record<string, StandardSchemaV1>, Outputs>(
  functions: FunctionTools<Inputs, Outputs>,
): Connection {
  const byName = new Map(Object.entries(functions) as [string, FunctionTool][]);
  const tools = [...byName].map(([name, tool]) => declare(name, tool));

  return {
    identity: "functions",
    knownTools: () => tools,
    listTools: async () => tools,
    async callTool(name, args = {}, { signal = new AbortController().signal } = {}) {
      const tool = byName.get(name);
      if (!tool) throw Object.assign(new Error(`there is no function ${name}`), { sent: false });
      signal.throwIfAborted();
      // The signal is the call's only deadline, so it must end the wait for a function that ignores it.
      return new Promise((resolve, reject) => {
        const abort = () => reject(signal.reason);
        signal.addEventListener("abort", abort);
        callFunction(tool, args, signal)
          .then(resolve, reject)
          .finally(() => signal.removeEventListener("abort", abort));
      });
    },
  };
}

function declare(name: string, tool: FunctionTool): Tool {
  const { description, annotations } = tool;
  if (typeof tool.execute !== "function") throw new TypeError(`${name}.execute must be a function`);
  const schemaOf = (side: "input" | "output") => {
    const schema = tool[side] as StandardSchemaV1 | undefined;
    if (typeof schema?.["~standard"]?.validate !== "function")
      throw new TypeError(`${name}.${side} must be a Standard Schema`);
    return tool[`${side}JsonSchema`] ?? jsonSchemaOf(schema, side, `${name}.${side}`);
  };

  const inputSchema = schemaOf("input");
  if (![inputSchema.type ?? "object"].flat().includes("object"))
    throw new TypeError(`${name}.input must describe an object, since arguments are named`);
  const outputSchema = tool.output ? schemaOf("output") : tool.outputJsonSchema;
  return {
    name,
    description,
    inputSchema,
    ...(outputSchema && { outputSchema }),
    ...(annotations && { annotations }),
  };
}
