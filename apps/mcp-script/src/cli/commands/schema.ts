import { toJsonSchema } from "@valibot/to-json-schema";
import { serverEntrySchema } from "@x/mcp-config";
import { settingsSchema } from "../../config/settings-schema.js";
import { printJson } from "../output.js";

export function run(): void {
  const { $schema, ...settings } = toJsonSchema(settingsSchema, {
    ignoreActions: ["trim", "transform"],
  });
  printJson({
    $schema,
    title: "mcp-script config",
    type: "object",
    properties: {
      mcpServers: { type: "object", additionalProperties: serverEntrySchema },
      mcpScript: settings,
    },
  });
}
