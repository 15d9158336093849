import { isUtf8 } from "node:buffer";
import { lstat, readdir, readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import type { ScriptLibrary, StoredScript } from "@x/mcp-client/agent";
import * as v from "valibot";
import { RequestError } from "../common/errors.js";

const NAME = /^[A-Za-z0-9_-]{1,64}$/;
const FILE = /^([A-Za-z0-9_-]{1,64})\.[jt]s$/;
const MAX_BYTES = 256 * 1024;
const MAX_SUGGESTED = 20;
const MAX_DESCRIPTION = 300;
const LEADING_COMMENT = /^\s*(?:\/\*+([\s\S]*?)\*\/|((?:\/\/.*\s*)+))/;

export const scriptEntrySchema = v.object({
  name: v.string(),
  paths: v.array(v.string()),
  status: v.picklist(["ok", "ambiguous", "invalid"]),
  reason: v.optional(v.picklist(["empty", "oversized", "unreadable", "non-regular"])),
  /** The cause, where the four reasons have no word for it. */
  detail: v.optional(v.string()),
});
type ScriptEntry = v.InferOutput<typeof scriptEntrySchema>;

/** `<name>.js` and `<name>.ts` in one folder, read afresh on each use. */
export class StoredScripts implements ScriptLibrary {
  readonly #directory: () => string;

  constructor(directory: () => string) {
    this.#directory = directory;
  }

  async entries(): Promise<ScriptEntry[]> {
    return (await this.#inspectAll()).map(({ code: _code, ...entry }) => entry);
  }

  /** A script's description is the comment that it starts with. */
  async list(): Promise<{ name: string; description: string }[]> {
    return (await this.#inspectAll()).flatMap(({ name, code }) => {
      if (code === undefined) return [];
      const [, block, lines] = LEADING_COMMENT.exec(code.slice(0, 4 * MAX_DESCRIPTION)) ?? [];
      const description = (block ?? lines ?? "")
        .replace(/^[ \t]*(\*|\/\/+)/gm, "")
        .replace(/\s+/g, " ")
        .trim();
      return { name, description: description.slice(0, MAX_DESCRIPTION) };
    });
  }

  async read(name: string): Promise<StoredScript> {
    if (!NAME.test(name)) {
      throw new RequestError(
        "INVALID_SCRIPT_NAME",
        "A script's name is 1 to 64 letters, digits, _ or -, with no extension or path.",
      );
    }
    const paths = (await this.#files()).get(name);
    if (!paths) {
      const usable = (await this.list()).map((script) => script.name);
      const available =
        usable.length > 0
          ? `Available (${usable.length}): ${usable.slice(0, MAX_SUGGESTED).join(", ")}`
          : "There are none";
      throw new RequestError(
        "SCRIPT_NOT_FOUND",
        `Stored script "${name}" not found. ${available}.`,
      );
    }
    const { reason, detail = reason, code } = await inspect(name, paths);
    if (code === undefined) {
      const why = detail
        ? `its file is ${detail}`
        : `it is ambiguous, as both ${name}.js and ${name}.ts exist`;
      throw new RequestError(
        "SCRIPT_UNUSABLE",
        `Stored script "${name}" cannot be used: ${why}. A script is one regular UTF-8 file of 1 byte to 256 KiB.`,
      );
    }
    return { code, language: extname(paths[0] ?? "") === ".ts" ? "typescript" : "javascript" };
  }

  async #inspectAll() {
    return Promise.all([...(await this.#files())].map(([name, paths]) => inspect(name, paths)));
  }

  /** From the listing, so that names are case-sensitive on every file system. */
  async #files(): Promise<Map<string, string[]>> {
    const directory = this.#directory();
    const files = await readdir(directory).catch((error: NodeJS.ErrnoException) => {
      if (error.code === "ENOENT" || error.code === "ENOTDIR") return [];
      throw new RequestError(
        "SCRIPT_UNUSABLE",
        `The folder of stored scripts cannot be read (${error.code}).`,
      );
    });
    const byName = new Map<string, string[]>();
    for (const file of files.sort()) {
      const name = FILE.exec(file)?.[1];
      if (name) byName.set(name, [...(byName.get(name) ?? []), join(directory, file)]);
    }
    return byName;
  }
}

/** The entry, with the script's code if it is usable. */
async function inspect(name: string, paths: string[]): Promise<ScriptEntry & { code?: string }> {
  const [path = ""] = paths;
  const invalid = (reason: ScriptEntry["reason"]) =>
    ({ name, paths, status: "invalid", reason }) as const;
  if (paths.length > 1) return { name, paths, status: "ambiguous" };
  try {
    const stats = await lstat(path);
    if (!stats.isFile()) return invalid("non-regular");
    if (stats.size === 0) return invalid("empty");
    if (stats.size > MAX_BYTES) return invalid("oversized");
    const bytes = await readFile(path);
    if (!isUtf8(bytes)) return { ...invalid("unreadable"), detail: "not UTF-8" };
    return { name, paths, status: "ok", code: new TextDecoder().decode(bytes) };
  } catch {
    return invalid("unreadable");
  }
}
