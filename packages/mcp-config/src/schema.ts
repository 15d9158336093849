const text = (description: string) => ({ type: "string", description });
const texts = (description: string) => ({ type: "array", items: { type: "string" }, description });
const milliseconds = (description: string) => ({ type: "number", minimum: 0, description });
const pairs = (description: string) => ({
  type: "object",
  additionalProperties: { type: ["string", "number", "boolean", "null"] },
  description,
});

/** JSON Schema for one value of `mcpServers`. Other keys are allowed: hosts' entries load too. */
export const serverEntrySchema: Record<string, unknown> = {
  type: "object",
  description:
    "An MCP server. Strings may use ${VAR}, ${VAR:-default}, ${optional:VAR}, ${file:path}, ${userHome} and ${workspaceFolder}; ${$} is a plain $.",
  properties: {
    type: {
      enum: ["stdio", "http", "streamable-http", "sse", "auto"],
      description: "The transport. Without it, a url is tried as Streamable HTTP and then as SSE.",
    },
    command: text("The program to start. No shell is involved."),
    args: texts("The program's arguments."),
    env: pairs("Environment variables for the program."),
    envFile: text("A .env file with more variables. Those in env win."),
    cwd: text("The folder to start the program in."),
    baseDir: text("What a relative cwd or envFile starts from. By default, this file's folder."),
    url: text("The address of a remote server."),
    headers: pairs("HTTP headers for each request."),
    oauth: {
      type: "object",
      description: "For a server that needs a client registered in advance.",
      properties: {
        clientId: text("The registered client's id."),
        clientSecret: text("The registered client's secret."),
        scope: text("The scopes to ask for, separated by spaces."),
        callbackPort: {
          type: "integer",
          minimum: 0,
          maximum: 65535,
          description: "The port of the registered redirect address.",
        },
      },
    },
    protocol: {
      enum: ["auto", "legacy", "modern"],
      description: "The generation of the MCP handshake.",
    },
    disabled: { type: "boolean", description: "Leaves the server out." },
    enabledTools: texts("The only tools to offer. * stands for any text."),
    disabledTools: texts("Tools never to offer, even if enabled. * stands for any text."),
    startupTimeoutMs: milliseconds("How long the server may take to start."),
    toolTimeoutMs: milliseconds("How long one tool call may take."),
  },
  anyOf: ["command", "url", "serverUrl", "httpUrl", "disabled"].map((key) => ({ required: [key] })),
};
