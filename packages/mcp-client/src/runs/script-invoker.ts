import { admitServer, type CallError, type Invoker, JsonText } from "@x/script-runner";
import { errorResult, wholeResult } from "../calls/decode.js";
import { invoke } from "../calls/invoke.js";
import type { Run } from "./run.js";

/** Presents `invoke` to a script. `onThrow` hears of each failure that reaches it as an exception. */
export function scriptInvoker(run: Run, onThrow: (error: unknown) => void): Invoker {
  const { catalog } = run.services;
  return {
    serverNames: catalog.names,
    toolNames: catalog.names,
    async listTools(server, { signal }) {
      admitServer(server, catalog.names(), run.allowedServers);
      return (await catalog.live(server, { signal, refresh: true })).names;
    },
    whyMissing: (server, tool) => catalog.whyMissing(server, tool),
    async invoke(call, context) {
      const reply = invoke(run, call, context);
      if (call.via === "raw") return wholeResult((await reply).result);
      if (call.via === "call_tool")
        return reply.then(({ result }) => wholeResult(result), asServerWouldSay);
      try {
        const { tool, result, payload, error } = await reply;
        if (error) throw error;
        run.observations.noteDecoded(tool, result, payload);
        return new JsonText(payload.json);
      } catch (error) {
        onThrow(error);
        throw error;
      }
    },
  };
}

/** Scripts written for mcpproxy expect bad arguments to come back as MCP has it: a result with `isError`. */
function asServerWouldSay(error: CallError) {
  const { code, message, cause } = error;
  if (code !== "INVALID_ARGS") throw error;
  return errorResult({ code, message, cause });
}
