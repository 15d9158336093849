import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { mkdir, readdir, rename, stat, unlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Node } from "./node.js";
import { decode, FORMAT_VERSION, type Shape } from "./shape.js";

const MAX_FILE_BYTES = 8 * 2 ** 20;
const ABANDONED_AFTER_MS = 3_600_000;
const SAVED = /^([0-9a-f]{32})\.[0-9a-f-]{36}\.json$/;
const UNFINISHED = /^[0-9a-f]{32}\.[0-9a-f-]{36}\.json\.tmp$/;

/** Names a key's files without saying anything of the server. */
export const filePrefix = (id: string) =>
  createHash("sha256").update(id).digest("hex").slice(0, 32);

/**
 * A folder that processes share without locks. A file is written once, under a name of its own,
 * and what is known of a tool is the merge of all its files. A writer removes only files that it
 * has merged into its own, after that one is safely there. So no crash or race loses anything.
 */
export class ShapeFiles {
  readonly directory: string;
  private swept = false;

  constructor(directory: string) {
    this.directory = directory;
  }

  /** File names by prefix. A folder that cannot be read has none; writing to it reports the cause. */
  list(): Map<string, string[]> {
    const files = new Map<string, string[]>();
    try {
      for (const name of readdirSync(this.directory)) {
        const prefix = SAVED.exec(name)?.[1];
        if (prefix) files.set(prefix, [...(files.get(prefix) ?? []), name]);
      }
    } catch {}
    return files;
  }

  /** `foreign` is a file to leave alone: of a newer format, or not ours to read. */
  read(name: string): Node | "gone" | "damaged" | "foreign" {
    const path = join(this.directory, name);
    let text: string;
    try {
      const stats = statSync(path);
      if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return "foreign";
      text = readFileSync(path, "utf8");
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === "ENOENT" ? "gone" : "foreign";
    }
    try {
      const { version, shape } = JSON.parse(text);
      return version > FORMAT_VERSION ? "foreign" : decode(shape);
    } catch {
      return "damaged";
    }
  }

  /** Saves a shape that includes the files `replaced`, and returns its file's name. */
  async write(prefix: string, shape: Shape, replaced: string[]): Promise<string> {
    const name = `${prefix}.${randomUUID()}.json`;
    const path = join(this.directory, name);
    await mkdir(this.directory, { recursive: true, mode: 0o700 });
    const text = JSON.stringify({ version: FORMAT_VERSION, shape });
    await writeFile(`${path}.tmp`, text, { flag: "wx", mode: 0o600, flush: true });
    await rename(`${path}.tmp`, path);
    // A file that stays is only redundant.
    await Promise.allSettled([
      ...replaced.map((old) => unlink(join(this.directory, old))),
      this.sweep(),
    ]);
    return name;
  }

  /** Removes what killed or failed writers left unfinished. */
  private async sweep(): Promise<void> {
    if (this.swept) return;
    this.swept = true;
    for (const name of await readdir(this.directory)) {
      if (!UNFINISHED.test(name)) continue;
      const path = join(this.directory, name);
      if (Date.now() - (await stat(path)).mtimeMs > ABANDONED_AFTER_MS) await unlink(path);
    }
  }
}
