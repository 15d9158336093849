import { openConfig } from "../../config/config.js";
import { StoredScripts } from "../../scripts/stored-scripts.js";
import { print, printJson, printTable } from "../output.js";
import type { GlobalOptions } from "../session.js";

export async function run(
  options: GlobalOptions & { output: string; json?: boolean },
): Promise<void> {
  const { scriptsDirectory: dir } = openConfig(options, { optional: true });
  const scripts = await new StoredScripts(() => dir).entries();
  if (options.json || options.output === "json") printJson({ dir, scripts });
  else if (options.output === "yaml")
    print((await import("yaml")).stringify({ dir, scripts }).trimEnd());
  else if (scripts.length === 0) print(`There are no stored scripts in ${dir}`);
  else {
    const rows = scripts.map(({ name, status, reason, detail = reason, paths }) => [
      name,
      detail ? `${status} (${detail})` : status,
      paths.join(", "),
    ]);
    printTable(["NAME", "STATUS", "PATH"], rows);
  }
}
