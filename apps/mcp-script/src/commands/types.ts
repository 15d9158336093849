import { writeFile } from "node:fs/promises";
import type { Docs } from "@x/schema-to-dts";
import type { App } from "../app.js";
import { readText } from "../cli/input.js";
import { listLive, requireServer } from "../cli/listing.js";
import { note, print, printJson } from "../cli/output.js";
import { Progress } from "../cli/progress.js";
import { type GlobalOptions, withApp } from "../cli/session.js";
import { UserError } from "../errors.js";

export interface TypesOptions extends GlobalOptions {
  docs: Docs;
  server?: string;
  learn?: boolean;
  export?: string;
  import?: string;
  outputSchema?: boolean;
  json?: boolean;
}

export async function types(options: TypesOptions): Promise<void> {
  const imported = options.import === undefined ? undefined : await readText(options.import);
  await withApp(options, "tools", async (app, stop) => {
    const { client } = app;
    const servers =
      options.server === undefined ? client.serverNames : [requireServer(app, options.server).name];
    await listLive(app, servers, stop);
    if (imported !== undefined) importTypes(app, imported);
    if (options.learn) await learn(app, servers, stop);

    if (options.export !== undefined) await exportTypes(app, options.export);
    else if (options.outputSchema || options.json)
      printJson(returnTypes(app, servers, options.outputSchema === true));
    else if (imported === undefined) {
      print(
        client
          .knownDeclarations({ docs: options.docs, only: (server) => servers.includes(server) })
          .trimEnd(),
      );
    }
  });
}

async function learn(
  { client }: App,
  servers: readonly string[],
  signal: AbortSignal,
): Promise<void> {
  const calls = await new Progress("Calling read-only tools").during(
    client.learnTypes({ servers, signal, frontEnd: "cli" }),
  );
  for (const { server, tool, error } of calls) note(error ?? `Learned from ${server}.${tool}`);
  if (calls.length === 0)
    note(
      "Nothing to call: no tool without a return type is read-only and free of required arguments.",
    );
}

function importTypes({ client }: App, document: string): void {
  try {
    const { imported, unchanged, skipped } = client.importTypes(document);
    for (const { server, tool, reason } of skipped) note(`Skipped ${server}.${tool}: ${reason}`);
    note(`Imported ${imported.length} types; ${unchanged.length} were known already.`);
  } catch (error) {
    throw new UserError((error as Error).message);
  }
}

async function exportTypes({ client }: App, path: string): Promise<void> {
  // Writing now would drop the failed server's types from a file that may hold them.
  if (process.exitCode)
    throw new UserError("Nothing was exported, as not every server answered.", 1);
  const document = client.exportTypes();
  if (path === "-") process.stdout.write(document);
  else
    await writeFile(path, document).catch((error: Error) =>
      Promise.reject(new UserError(`Cannot write ${path}: ${error.message}`, 1)),
    );
}

/** By server and tool. For a server's author, only what was learned. */
function returnTypes({ client }: App, servers: readonly string[], asOutputSchema: boolean): object {
  const known = Object.entries(client.knownTools()).filter(([server]) => servers.includes(server));
  return Object.fromEntries(
    known.map(([server, tools]) => {
      const all = tools.map((tool) => [tool.name, client.returnType(server, tool)] as const);
      const learned = all
        .filter(([, { source }]) => source === "learned")
        .map(([name, { schema }]) => [name, { outputSchema: schema }]);
      return [server, Object.fromEntries(asOutputSchema ? learned : all)];
    }),
  );
}
