import { resolve } from "node:path";
import { Knowledge } from "./knowledge.js";
import { decode, type Shape } from "./shape.js";
import { filePrefix, ShapeFiles } from "./shape-files.js";
import type { TypeKey, TypeStore } from "./type-store.js";

/** How long what another process learned can go unnoticed. */
const LISTING_LIFE_MS = 1000;
/** Results come in bursts; one write covers a burst. */
const SAVE_DELAY_MS = 50;

interface Entry {
  id: string;
  prefix: string | undefined;
  knowledge: Knowledge | undefined;
  /** Files already read, and whether our next write makes each redundant. */
  files: Map<string, boolean> | undefined;
  /** The listing that it has caught up with. */
  listing: unknown;
}

/** Keeps learned types in `directory`, which other processes may share, or else in memory. */
export function createTypeStore({ directory }: { directory?: string | undefined } = {}): TypeStore {
  const disk = directory === undefined ? undefined : new ShapeFiles(resolve(directory));
  const entries = new Map<string, Entry>();
  const unsaved = new Set<Entry>();
  let listing = new Map<string, string[]>();
  let listedAt = Number.NEGATIVE_INFINITY;
  let timer: NodeJS.Timeout | undefined;
  let saving: Promise<void> = Promise.resolve();

  function entryFor({ server, tool, fingerprint }: TypeKey): Entry {
    const id = `${server.length}:${server}${tool.length}:${tool}${fingerprint}`;
    let entry = entries.get(id);
    if (!entry) {
      entry = { id, prefix: undefined, knowledge: undefined, files: undefined, listing: undefined };
      entries.set(id, entry);
    }
    if (disk) catchUp(disk, entry);
    return entry;
  }

  function catchUp(disk: ShapeFiles, entry: Entry, retries = 5): void {
    if (performance.now() - listedAt > LISTING_LIFE_MS) {
      listing = disk.list();
      listedAt = performance.now();
    }
    if (entry.listing === listing || listing.size === 0) return;
    entry.listing = listing;
    entry.prefix ??= filePrefix(entry.id);
    for (const name of listing.get(entry.prefix) ?? []) {
      if (entry.files?.has(name)) continue;
      const content = disk.read(name);
      if (content === "gone") {
        // Another process has merged it into a newer file.
        if (retries === 0) continue;
        listedAt = Number.NEGATIVE_INFINITY;
        catchUp(disk, entry, retries - 1);
        return;
      }
      entry.files = (entry.files ?? new Map()).set(name, content !== "foreign");
      if (typeof content !== "string") knowledgeOf(entry).merge(content);
    }
  }

  function knowledgeOf(entry: Entry): Knowledge {
    entry.knowledge ??= new Knowledge();
    return entry.knowledge;
  }

  function saveSoon(entry: Entry): void {
    if (!disk) return;
    unsaved.add(entry);
    // A failure leaves the entry unsaved, for the caller's next flush to try again and report.
    timer ??= setTimeout(() => flush().catch(() => {}), SAVE_DELAY_MS);
  }

  async function save(disk: ShapeFiles, entry: Entry): Promise<void> {
    entry.prefix ??= filePrefix(entry.id);
    entry.files ??= new Map();
    const { files } = entry;
    const replaced = [...files.keys()].filter((name) => files.get(name));
    const name = await disk.write(entry.prefix, knowledgeOf(entry).shape as Shape, replaced);
    for (const old of replaced) files.delete(old);
    files.set(name, true);
  }

  async function saveAll(disk: ShapeFiles): Promise<void> {
    for (const entry of [...unsaved]) {
      unsaved.delete(entry);
      try {
        await save(disk, entry);
      } catch (cause) {
        unsaved.add(entry);
        const reason = (cause as Error).message;
        throw new Error(`Cannot save learned types in ${disk.directory}: ${reason}`, { cause });
      }
    }
  }

  function flush(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    if (disk) saving = saving.catch(() => {}).then(() => saveAll(disk));
    return saving;
  }

  return {
    schema: (key) => entryFor(key).knowledge?.schema,
    shape: (key) => entryFor(key).knowledge?.shape,
    learn(key, value) {
      const entry = entryFor(key);
      const knowledge = knowledgeOf(entry);
      const { revision } = knowledge;
      const learned = knowledge.learn(value);
      if (knowledge.revision !== revision) saveSoon(entry);
      return learned;
    },
    merge(key, shape) {
      const entry = entryFor(key);
      const changed = knowledgeOf(entry).merge(decode(shape));
      if (changed) saveSoon(entry);
      return changed;
    },
    flush,
  };
}
