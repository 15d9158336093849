import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { createMemoryStore } from "@x/store";
import { describe, expect, it } from "vitest";
import { createMemoryTypeStore } from "../src/index.js";
import { createTypeStore } from "../src/store.js";
import { fieldsIn, key, keyFor, known, temporaryFolder, times } from "./helpers.js";

describe("bounds", () => {
  it("a server keeps 10,000 tools, and one whose tool names churn displaces no other", async () => {
    const store = createMemoryStore();
    const steady = times(5000, (n) => keyFor("elsewhere", `tool${n}`));
    const churning = times(12_000, (n) => keyFor("here", `tool${n}`));
    const [inMemory, saved] = [createMemoryTypeStore(), createTypeStore({ store })];
    for (const batch of [steady, churning.slice(0, 6000), churning.slice(6000)]) {
      for (const each of batch) for (const types of [inMemory, saved]) types.learn(each, 1);
      await saved.flush();
    }
    for (const types of [inMemory, createTypeStore({ store })]) {
      expect([steady, churning].map((keys) => known(types, keys).length)).toEqual([5000, 10_000]);
    }
  });

  it("25,000 tools are kept in memory in all", () => {
    const types = createMemoryTypeStore();
    const keys = times(26_000, (n) => keyFor(Math.floor(n / 1000), `tool${n}`));
    for (const each of keys) types.learn(each, 1);
    expect(known(types, keys)).toHaveLength(25_000);
  });
});

describe("several processes", () => {
  /** Learns and flushes one new field at a time; `onSaved` hears of each. */
  function startWriter(directory, first, count, onSaved) {
    const script = fileURLToPath(new URL("writer.mjs", import.meta.url));
    const child = spawn(
      process.execPath,
      [script, directory, JSON.stringify(key), `${first}`, `${count}`],
      { stdio: ["ignore", "pipe", "inherit"] },
    );
    createInterface({ input: child.stdout }).on("line", (field) => onSaved(field, child));
    return once(child, "close");
  }

  it("lose nothing when they write at once", async () => {
    const directory = temporaryFolder();
    const exits = await Promise.all(times(5, (n) => startWriter(directory, n * 40, 40, () => {})));
    expect(exits).toEqual(times(5, () => [0, null]));
    expect(fieldsIn(directory)).toEqual(times(200, (n) => `field${n}`).sort());
    expect(readdirSync(directory).length).toBeLessThanOrEqual(5);
  });

  it("lose nothing that was flushed when they are killed while writing", async () => {
    const directory = temporaryFolder();
    const saved = [];
    for (const round of [0, 1]) {
      const writers = times(3, (n) => {
        const first = (round * 3 + n) * 80;
        return startWriter(directory, first, 80, (field, child) => {
          saved.push(field);
          if (field === `field${first + 3 + n}`) child.kill("SIGKILL");
        });
      });
      await Promise.all(writers);
    }
    expect(saved.length).toBeGreaterThanOrEqual(30);
    expect(fieldsIn(directory)).toEqual(expect.arrayContaining(saved));
  });
});
