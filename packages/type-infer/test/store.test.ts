import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createMemoryStore } from "@x/store";
import { createFileStore } from "@x/store/files";
import { describe, expect, it, vi } from "vitest";
import { createMemoryTypeStore, inferSchema, shapeOf } from "../src/index.js";
import { createTypeStore } from "../src/store.js";
import { fieldsIn, key, keyFor, known, temporaryFolder, times } from "./helpers.js";

describe.each([
  ["in memory", createMemoryTypeStore],
  ["in a Store", () => createTypeStore({ store: createMemoryStore() })],
  ["in a folder", () => createTypeStore({ directory: temporaryFolder() })],
])("a store %s", (_, create) => {
  it("merges results, and reports change and drift once", async () => {
    const store = create();
    expect(store.schema(key)).toBeUndefined();
    expect(store.learn(key, { id: 1 })).toEqual({
      schema: inferSchema([{ id: 1 }]),
      changed: true,
      drift: [],
    });
    expect(store.learn(key, { id: 2 }).changed).toBe(false);
    expect(store.learn(key, { id: "a" })).toMatchObject({
      changed: true,
      drift: ["result.id: was number, now string | number"],
    });
    expect(store.learn(key, { id: "b" })).toEqual({
      schema: store.schema(key),
      changed: false,
      drift: [],
    });
    await store.flush();
  });

  it("keeps keys apart", async () => {
    const store = create();
    store.learn(key, 1);
    for (const other of [{ fingerprint: "f2" }, { tool: "get" }, { server: "crml", tool: "ist" }]) {
      expect(store.schema({ ...key, ...other })).toBeUndefined();
    }
    await store.flush();
  });

  it("takes a shape learned elsewhere", async () => {
    const store = create();
    expect([1, 2].map((id) => store.merge(key, shapeOf({ id })))).toEqual([true, false]);
    expect(store.shape(key)).toEqual(shapeOf({ id: 1 }));
    await store.flush();
  });

  it("copies the types of a former fingerprint, and leaves those as they were", async () => {
    const store = create();
    store.learn(key, { id: 1 });
    await store.flush();
    const moved = { ...key, fingerprint: "f2", formerFingerprint: key.fingerprint };
    expect(store.learn(moved, { id: "a" }).drift).toHaveLength(1);
    expect(store.shape(key)).toEqual(shapeOf({ id: 1 }));
    await store.flush();
  });
});

it("a Store holds the types in its collection `types`", async () => {
  const directory = temporaryFolder();
  const types = createTypeStore({ store: createFileStore(directory) });
  types.learn(key, { id: 1 });
  await types.flush();
  expect(fieldsIn(join(directory, "types"))).toEqual(["id"]);
});

it("types of a former fingerprint are saved under the new one, and stay under the old", async () => {
  const directory = temporaryFolder();
  const before = createTypeStore({ directory });
  before.learn({ ...key, fingerprint: "f0" }, { id: 1 });
  await before.flush();
  const files = readdirSync(directory);

  const after = createTypeStore({ directory });
  after.schema({ ...key, formerFingerprint: "f0" });
  await after.flush();
  expect(fieldsIn(directory)).toEqual(["id"]);
  after.learn({ ...key, formerFingerprint: "f0" }, { name: "a" });
  await after.flush();
  expect(readdirSync(directory)).toEqual(expect.arrayContaining(files));
  expect(readdirSync(directory)).toHaveLength(2);
});

describe("bounds", () => {
  const bystanders = [keyFor("here", "get"), keyFor("elsewhere", "list")];

  it("a definition that changes for each process leaves four files, and displaces nothing else", async () => {
    const directory = temporaryFolder();
    const churning = times(30, (n) => keyFor("here", "list", n));
    for (const each of [...bystanders, ...churning]) {
      const types = createTypeStore({ directory });
      types.learn(each, { id: 1 });
      await types.flush();
      await new Promise((resolve) => setTimeout(resolve, 2));
    }
    expect(readdirSync(directory)).toHaveLength(6);
    expect(known(createTypeStore({ directory }), [...bystanders, ...churning])).toEqual([
      ...bystanders,
      ...churning.slice(-4),
    ]);
  });

  it("in memory too, where the definitions used last stay", () => {
    const types = createMemoryTypeStore();
    const [steady, ...churning] = times(30, (n) => keyFor("here", "list", n));
    for (const each of [...bystanders, steady, ...churning]) {
      types.learn(each, { id: 1 });
      types.schema(steady);
    }
    expect(known(types, [...bystanders, steady, ...churning])).toEqual([
      ...bystanders,
      steady,
      ...churning.slice(-3),
    ]);
  });
});

describe("the folder", () => {
  async function folderWith(value) {
    const directory = join(temporaryFolder(), "types");
    const store = createTypeStore({ directory });
    store.learn(key, value);
    await store.flush();
    return { directory, store, file: join(directory, readdirSync(directory)[0]) };
  }

  it("is written without a flush, and seen by a store that is already open", async () => {
    const directory = temporaryFolder();
    const reader = createTypeStore({ directory });
    expect(reader.schema(key)).toBeUndefined();
    createTypeStore({ directory }).learn(key, { id: 1 });
    await vi.waitFor(() => expect(reader.schema(key)?.required).toEqual(["id"]), 10_000);
  });

  it("is not written for a result that teaches nothing", async () => {
    const { directory, store } = await folderWith({ id: 1 });
    const before = readdirSync(directory);
    store.learn(key, { id: 2 });
    await store.flush();
    expect(readdirSync(directory)).toEqual(before);
  });

  it("keeps a literal union for the next process", async () => {
    const { directory } = await folderWith(
      times(90, (id) => ({ id, stage: id % 2 ? "seed" : "growth" })),
    );
    const { schema, changed } = createTypeStore({ directory }).learn(key, [
      { id: 1, stage: "seed" },
    ]);
    expect([schema.items.properties.stage.enum, changed]).toEqual([["growth", "seed"], false]);
  });

  it.skipIf(process.platform === "win32")("is for its owner only", async () => {
    const { directory, file } = await folderWith(1);
    expect([directory, file].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  });

  it.each(["", '{"version":1,"sha', "null", '{"version":1,"shape":{"items":7}}'])(
    "replaces the damaged file %j",
    async (text) => {
      const { directory, file } = await folderWith({ old: 1 });
      writeFileSync(file, text);
      const store = createTypeStore({ directory });
      expect(store.schema(key)).toBeUndefined();
      store.learn(key, { id: 1 });
      await store.flush();
      expect([readdirSync(directory).length, fieldsIn(directory)]).toEqual([1, ["id"]]);
    },
  );

  it("leaves a newer version's file alone", async () => {
    const { directory, file } = await folderWith({ old: 1 });
    writeFileSync(file, '{"version":2}');
    const store = createTypeStore({ directory });
    store.learn(key, { id: 1 });
    await store.flush();
    expect([readFileSync(file, "utf8"), fieldsIn(directory)]).toEqual(['{"version":2}', ["id"]]);
  });

  it("loses an unfinished file only once it is old", async () => {
    const { directory, file } = await folderWith({ id: 1 });
    const unfinished = (digit) => file.replace(/.\.json$/, `${digit}.json.tmp`);
    for (const digit of [1, 2]) writeFileSync(unfinished(digit), "{");
    utimesSync(unfinished(1), 0, 0);
    const store = createTypeStore({ directory });
    store.learn(key, { name: "a" });
    await store.flush();
    const left = readdirSync(directory).filter((name) => name.endsWith(".tmp"));
    expect(left.map((name) => join(directory, name))).toEqual([unfinished(2)]);
  });

  it("may be unwritable: flush says so, learning goes on, and a later flush saves", async () => {
    const blocker = join(temporaryFolder(), "file");
    writeFileSync(blocker, "");
    const directory = join(blocker, "types");
    const store = createTypeStore({ directory });
    store.learn(key, { id: 1 });
    await expect(store.flush()).rejects.toThrow(`Cannot save learned types in ${directory}: `);
    expect(store.learn(key, { name: "a" }).changed).toBe(true);
    rmSync(blocker);
    await store.flush();
    expect(fieldsIn(directory)).toEqual(["id", "name"]);
  });
});
