import manifest from "../../package.json" with { type: "json" };

export const INFO = { name: "mcp-script", version: manifest.version };
