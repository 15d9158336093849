// Built as a file of its own (see the build script in package.json), so that a bundler can leave
// it, and the conversion that it runs on import, out of code that only loads configs.
import { toJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import { OWN_SETTINGS } from "./servers/schema.js";

const { properties } = toJsonSchema(v.object(OWN_SETTINGS), {
  typeMode: "output",
  overrideSchema: ({ valibotSchema }) =>
    valibotSchema.type === "map"
      ? { type: "object", additionalProperties: { type: ["string", "number", "boolean", "null"] } }
      : undefined,
});

/** JSON Schema for one value of `mcpServers`. Other keys are allowed: hosts' entries load too. */
export const serverEntrySchema: Record<string, unknown> = {
  type: "object",
  description:
    "An MCP server. Strings may use ${VAR}, ${VAR:-default}, ${optional:VAR}, ${file:path}, ${userHome} and ${workspaceFolder}; ${$} is a plain $.",
  properties,
  anyOf: ["command", "url", "serverUrl", "httpUrl", "disabled"].map((key) => ({ required: [key] })),
};
