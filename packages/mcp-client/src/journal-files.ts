import { createCipheriv, createDecipheriv, createHash, randomBytes } from "node:crypto";
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { digest } from "./catalog.js";
import type { JournalData } from "./journal.js";

const FORMAT_VERSION = 1;
const CIPHER = "aes-256-gcm";
const [IV_BYTES, TAG_BYTES] = [12, 16];
const MAX_FILES = 200;
const MAX_TOTAL_BYTES = 256 * 1024 * 1024;

/**
 * A journal holds tool results, so each file is encrypted under its run's id, which is stored
 * nowhere. The layout is a version byte, the IV, the tag, then the JSON.
 */
export class JournalFiles {
  readonly #directory: string;
  readonly #lifeMs: number;

  constructor(directory: string, lifeMs: number) {
    this.#directory = directory;
    this.#lifeMs = lifeMs;
  }

  async write(runId: string, data: JournalData): Promise<void> {
    const iv = randomBytes(IV_BYTES);
    const cipher = createCipheriv(CIPHER, keyOf(runId), iv);
    const body = [cipher.update(JSON.stringify(data), "utf8"), cipher.final()];
    const path = this.#pathOf(runId);
    const draft = `${path}.${iv.toString("hex")}`;
    await mkdir(this.#directory, { recursive: true, mode: 0o700 });
    await writeFile(draft, [Buffer.of(FORMAT_VERSION), iv, cipher.getAuthTag(), ...body], {
      mode: 0o600,
    });
    await rename(draft, path);
    await this.#prune();
  }

  /** Of several processes that ask, one gets the journal: only one rename succeeds. */
  async take(runId: string): Promise<JournalData | undefined> {
    const taken = `${this.#pathOf(runId)}.${randomBytes(IV_BYTES).toString("hex")}`;
    try {
      await rename(this.#pathOf(runId), taken);
    } catch {
      return undefined;
    }
    return this.read(runId, taken).finally(() => rm(taken, { force: true }));
  }

  /** Undefined for a journal that is missing, expired or unreadable: none of them can be resumed. */
  async read(runId: string, path = this.#pathOf(runId)): Promise<JournalData | undefined> {
    try {
      if (Date.now() - (await stat(path)).mtimeMs > this.#lifeMs) return undefined;
      const file = await readFile(path);
      if (file[0] !== FORMAT_VERSION) return undefined;
      const bodyStart = 1 + IV_BYTES + TAG_BYTES;
      const decipher = createDecipheriv(CIPHER, keyOf(runId), file.subarray(1, 1 + IV_BYTES));
      decipher.setAuthTag(file.subarray(1 + IV_BYTES, bodyStart));
      return JSON.parse(
        Buffer.concat([decipher.update(file.subarray(bodyStart)), decipher.final()]).toString(),
      );
    } catch {
      return undefined;
    }
  }

  async #prune(): Promise<void> {
    const paths = (await readdir(this.#directory)).map((name) => join(this.#directory, name));
    // Another process may be pruning too.
    const found = await Promise.all(
      paths.map((path) =>
        stat(path).then(
          ({ size, mtimeMs }) => [{ path, size, mtimeMs }],
          () => [],
        ),
      ),
    );
    let totalBytes = 0;
    for (const [index, { path, size, mtimeMs }] of found
      .flat()
      .sort((a, b) => b.mtimeMs - a.mtimeMs)
      .entries()) {
      totalBytes += size;
      const isBeyondBounds = index >= MAX_FILES || totalBytes > MAX_TOTAL_BYTES;
      if (isBeyondBounds || Date.now() - mtimeMs > this.#lifeMs) await rm(path, { force: true });
    }
  }

  #pathOf(runId: string): string {
    return join(this.#directory, `${digest(runId)}.journal`);
  }
}

function keyOf(runId: string): Buffer {
  return createHash("sha256").update(`journal key ${runId}`).digest();
}
