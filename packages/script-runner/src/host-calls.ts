import type { CallContext, CallReply } from "@x/sandbox";
import type { Catalog } from "./catalog.js";
import type { Dispatcher } from "./dispatcher.js";
import { callTool, callTools } from "./envelopes.js";
import { toJsonText } from "./json-text.js";
import type { RunRequest } from "./types.js";

export interface HostParts {
  catalog: Catalog;
  dispatcher: Dispatcher;
  functions: NonNullable<RunRequest["functions"]>;
  maxParallel: number;
}

/** The host's end of guest/setup.ts. */
export async function answerCall(
  { catalog, dispatcher, functions, maxParallel }: HostParts,
  method: string,
  params: unknown,
  context: CallContext,
): Promise<CallReply> {
  const space = method.indexOf(" ");
  const kind = space === -1 ? method : method.slice(0, space);
  const subject = method.slice(space + 1);
  const list = Array.isArray(params) ? params : [];

  switch (kind) {
    case "sdk":
    case "raw": {
      const [server = "", tool = ""] = (JSON.parse(subject) as unknown[]).map(String);
      const outcome = await dispatcher.dispatch(
        { server, tool, args: params ?? {}, via: kind },
        context,
      );
      if (!("error" in outcome)) return outcome;
      const { error, wasSent } = outcome;
      error.message = `${server}.${tool} ${wasSent ? "failed" : "was not called"}: ${error.message}`;
      return { error, isToolData: wasSent };
    }
    case "has":
      return { json: `${await catalog.has(list.map(String), context)}` };
    case "list":
      return { json: JSON.stringify(await catalog.list(list.map(String), context)) };
    case "call_tool":
      return callTool(list, dispatcher, context);
    case "call_tools":
      return callTools(list, dispatcher, context, maxParallel);
    default: {
      if (!Object.hasOwn(functions, subject)) throw new Error("unknown request");
      return {
        json: toJsonText(await functions[subject]?.(list, context), "result"),
        isToolData: true,
      };
    }
  }
}
