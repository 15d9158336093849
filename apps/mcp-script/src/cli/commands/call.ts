import { stringifyAnswer } from "@x/mcp-client/agent";
import { UserError } from "../../common/errors.js";
import { cliCaller, noteAdvice } from "../caller.js";
import { parseJson, readText } from "../input.js";
import { Progress } from "../progress.js";
import { type GlobalOptions, withApp } from "../session.js";

interface CallOptions extends GlobalOptions {
  args?: string;
  trim: boolean;
  timeout?: number;
  yes?: boolean;
}

export async function run(options: CallOptions, words: string[]): Promise<void> {
  const hasArgs =
    words.length > 1 && (words.length > 2 || /^(\s*[{[]|-$)/.test(words.at(-1) ?? ""));
  if (hasArgs && options.args !== undefined)
    throw new UserError("Give the arguments once: after the tool's name, or with --args.");
  const names = hasArgs ? words.slice(0, -1) : words;
  const given = hasArgs ? words.at(-1) : options.args;
  const args =
    given === undefined
      ? {}
      : parseJson(given === "-" ? await readText("-") : given, "The arguments' text");

  await withApp(options, "tools", async (app, stop) => {
    const progress = new Progress("Calling");
    const answer = await progress.during(
      app.client.callTool({
        ...cliCaller(options.yes, progress, stop),
        ...splitName(names, app.client.serverNames),
        args,
        trim: options.trim && app.config.settings.trim,
        limits: { timeoutMs: options.timeout },
      }),
    );
    const shown = answer.ok
      ? { ok: true, value: answer.value }
      : { ok: false, error: answer.error };
    process.stdout.write(`${stringifyAnswer(shown, 2)}\n`);
    noteAdvice(answer);
    if (!answer.ok) process.exitCode = 1;
  });
}

/** `server tool`, or `server.tool`, where either may hold dots of its own. */
function splitName(
  [first = "", second, ...rest]: string[],
  servers: readonly string[],
): { server: string; tool: string } {
  const [longest] = servers
    .filter((server) => first.startsWith(`${server}.`))
    .sort((a, b) => b.length - a.length);
  const namesTool = longest !== undefined && !servers.includes(first);
  if (rest.length > 0 || (second === undefined ? !first.includes(".") : namesTool)) {
    throw new UserError(
      `Name a server and a tool, then any arguments as one JSON object: call crm getCustomerById '{"id":"cus_0001"}'`,
    );
  }
  if (second !== undefined) return { server: first, tool: second };
  const server = longest ?? first.slice(0, first.indexOf("."));
  return { server, tool: first.slice(server.length + 1) };
}
