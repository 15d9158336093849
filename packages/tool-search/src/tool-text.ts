/** The text of a tool that is worth searching, bounded in size whatever the server sent. */
export interface ToolText {
  server: string;
  name: string;
  title: string;
  /** The description's first sentence. */
  summary: string;
  details: string;
  /** Parameter names, and the values that parameters can take. */
  parameters: string;
  parameterDocs: string;
  /** By its annotation, or failing that by its name. */
  readOnly: boolean;
  deprecated: boolean;
}

const MAX_NAME = 200;
const MAX_SUMMARY = 240;
const MAX_DESCRIPTION = 1500;
const MAX_PARAMETERS = 800;
const MAX_PARAMETER_DOC = 400;
const MAX_PARAMETER_DOCS = 1200;
const MAX_SCHEMAS = 80;

const READING_NAME = /(?:^|[\W_])(?:get|list|search|find|read|retrieve|describe|fetch)(?![a-z])/;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;
const textOf = (value: unknown, max: number) =>
  typeof value === "string" ? value.slice(0, max) : "";

/** Reads every tool that has a name. Of two with one name on one server, the first counts. */
export function* readTools(servers: Record<string, unknown>): Generator<ToolText> {
  for (const [server, tools] of Object.entries(servers)) {
    const seen = new Set<string>();
    for (const tool of Array.isArray(tools) ? tools : []) {
      if (!isRecord(tool) || typeof tool.name !== "string" || seen.has(tool.name)) continue;
      seen.add(tool.name);
      const annotations = isRecord(tool.annotations) ? tool.annotations : {};
      const description = textOf(tool.description, MAX_DESCRIPTION).trimStart();
      const head = description.slice(0, MAX_SUMMARY);
      const sentenceEnd = head.search(/(?<=.{12})(?:[.!?]\s|。|\n\s*\n)/s);
      const summary =
        sentenceEnd < 0 ? head.replace(/(?<=.{200})\s\S*$/s, "") : head.slice(0, sentenceEnd);
      yield {
        server,
        name: tool.name,
        title: textOf(tool.title ?? annotations.title, MAX_NAME),
        summary,
        details: description.slice(summary.length),
        ...readParameters(tool.inputSchema),
        readOnly:
          typeof annotations.readOnlyHint === "boolean"
            ? annotations.readOnlyHint
            : READING_NAME.test(tool.name),
        deprecated: /\bDEPRECATED\b|^\W*[Dd]eprecated\b/.test(description),
      };
    }
  }
}

/** Breadth first, so that the limits fall on the deepest parameters. */
function readParameters(inputSchema: unknown) {
  let parameters = "";
  let parameterDocs = "";
  const queue = [inputSchema];
  const enqueue = (schemas: unknown) => {
    if (Array.isArray(schemas)) queue.push(...schemas.slice(0, MAX_SCHEMAS));
  };
  for (const schema of queue) {
    if (!isRecord(schema)) continue;
    if (parameterDocs.length < MAX_PARAMETER_DOCS) {
      parameterDocs += ` ${textOf(schema.description, MAX_PARAMETER_DOC)}`;
    }
    const properties = isRecord(schema.properties) ? schema.properties : {};
    const values = Array.isArray(schema.enum) ? schema.enum : [schema.const];
    for (const word of Object.keys(properties).concat(values.slice(0, MAX_SCHEMAS))) {
      if (parameters.length >= MAX_PARAMETERS) break;
      if (typeof word === "string") parameters += ` ${word.slice(0, MAX_NAME)}`;
    }
    if (queue.length >= MAX_SCHEMAS) continue;
    enqueue(Object.values(properties));
    enqueue(schema.anyOf ?? schema.oneOf ?? schema.allOf);
    if (schema.items) queue.push(schema.items);
    if (isRecord(schema.$defs)) enqueue(Object.values(schema.$defs));
  }
  return { parameters, parameterDocs };
}
