import type { Tool } from "@x/mcp-connection";
import { shortHash } from "@x/sdk-names";
import type { McpScriptClient } from "../client.js";
import { MAX_DESCRIPTION_CHARACTERS } from "./prompt.js";
import type { AgentTool, ToolResult } from "./types.js";

/** Some hosts drop a tool when its name and our own server's reach 60 characters together. */
const MAX_NAME_CHARACTERS = 48;

/** Letters, digits and underscores. A name that had to change gets a suffix from its original. */
export function hostName(server: string, tool: string): string {
  const name = `${server}__${tool}`;
  const isUnambiguous = name.split("__").length === 2 && !name.includes("___");
  if (/^[A-Za-z]\w*$/.test(name) && name.length <= MAX_NAME_CHARACTERS && isUnambiguous)
    return name;
  const identity = JSON.stringify([server, tool]);
  const suffix = `_${shortHash(identity)}${shortHash(`${tool}${identity}`).slice(2)}`;
  const cleaned = `${server.slice(0, 16)}__${tool}`
    .replace(/\W/g, "_")
    .replace(/^(?![A-Za-z])/, "t");
  return cleaned.slice(0, MAX_NAME_CHARACTERS - suffix.length) + suffix;
}

export function passThroughTools(client: McpScriptClient, hostPrompts = false): AgentTool[] {
  const tools = Object.entries(client.knownTools()).flatMap(([server, list]) =>
    list.map((tool) => passThroughTool(client, server, tool, hostPrompts)),
  );
  // Should two names still meet, neither may stand for the other.
  const counts = new Map<string, number>();
  for (const { name } of tools) counts.set(name, (counts.get(name) ?? 0) + 1);
  return tools.filter(({ name }) => counts.get(name) === 1);
}

/** Without `outputSchema`: a host discards results that break it, and a whole list if it is malformed. */
function passThroughTool(
  client: McpScriptClient,
  server: string,
  tool: Tool,
  hostPrompts: boolean,
): AgentTool {
  const { title, description = "", annotations } = tool;
  return {
    name: hostName(server, tool.name),
    ...(title !== undefined && { title }),
    description:
      description.length > MAX_DESCRIPTION_CHARACTERS
        ? `${description.slice(0, MAX_DESCRIPTION_CHARACTERS - 1).replace(/\p{Surrogate}$/u, "")}…`
        : description,
    inputSchema: acceptableSchema(tool.inputSchema),
    ...(annotations && { annotations: acceptableAnnotations(annotations) }),
    async execute(args, caller) {
      const result = await client.passThrough({
        ...caller,
        server,
        tool: tool.name,
        args,
        hostPrompts,
      });
      return {
        ...result,
        content: Array.isArray(result.content) ? result.content : [],
      } as ToolResult;
    },
  };
}

/** The parts that hosts validate, in the form they insist on. */
function acceptableSchema({
  properties,
  required,
  ...rest
}: Tool["inputSchema"]): AgentTool["inputSchema"] {
  const isObject = (value: unknown): value is object =>
    typeof value === "object" && value !== null && !Array.isArray(value);
  return {
    ...rest,
    type: "object",
    ...(isObject(properties) && {
      properties: Object.fromEntries(
        Object.entries(properties).map(([key, schema]) => [key, isObject(schema) ? schema : {}]),
      ),
    }),
    ...(Array.isArray(required) && { required: required.filter((key) => typeof key === "string") }),
  };
}

function acceptableAnnotations(annotations: Record<string, unknown>): Record<string, unknown> {
  const fits = ([key, value]: [string, unknown]) =>
    typeof value === (key === "title" ? "string" : "boolean");
  return Object.fromEntries(Object.entries(annotations).filter(fits));
}
