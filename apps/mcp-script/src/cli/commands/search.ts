import { searchTools } from "@x/mcp-client/agent";
import { listLive, requireServer } from "../listing.js";
import { print, printJson } from "../output.js";
import { type GlobalOptions, withApp } from "../session.js";

export interface SearchOptions extends GlobalOptions {
  server?: string;
  tool?: string;
  limit?: number;
  json?: boolean;
}

/** One silent server must not hold up a search of the others. */
const PATIENCE_MS = 4000;

export async function search(words: string[], options: SearchOptions): Promise<void> {
  // Loose words are one query; quoted phrases are one each.
  const queries = words.some((word) => /\s/.test(word)) ? words : [words.join(" ")].filter(Boolean);
  await withApp(options, "tools", async (app, stop) => {
    const { server, tool, limit } = options;
    const known = app.client.knownTools();
    const servers =
      server === undefined ? app.client.serverNames : [requireServer(app, server).name];
    await listLive(
      app,
      servers.filter((name) => !Object.hasOwn(known, name)),
      stop,
      server === undefined ? PATIENCE_MS : undefined,
    );
    const found = await searchTools(app.client, {
      queries,
      server,
      tool,
      limit,
      scripts: app.scripts,
      listsUnseen: false,
    });
    if (options.json) printJson(found);
    else print(found.text);
  });
}
