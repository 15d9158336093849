import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { faultsOf } from "../src/evaluation/task.js";
import { tasks } from "../src/evaluation/tasks.js";
import { buildWorld, readWorld, seedWorld } from "../src/evaluation/world.js";

const folder = mkdtempSync(join(tmpdir(), "evaluation-test-"));
afterAll(() => rmSync(folder, { recursive: true }));

describe("checkers", () => {
  buildWorld(folder);
  const untouched = readWorld(folder);

  it("belong to at least 36 distinct tasks", () => {
    expect(new Set(tasks.map(({ id }) => id)).size).toBe(tasks.length);
    expect(tasks.length).toBeGreaterThanOrEqual(36);
  });

  it.each(tasks)("$id refuses a null answer, and writes that are missing or stray", (task) => {
    expect(faultsOf(task, null, untouched)).toContain("wrong answer");
    expect(faultsOf(task, task.truth, untouched).length > 0).toBe(task.change !== undefined);
    const world = seedWorld();
    task.change?.(world);
    expect(faultsOf(task, task.truth, world)).toEqual([]);
    world.helpdeskWrites.push(world.helpdeskWrites[0] ?? { kind: "pull" });
    expect(faultsOf(task, task.truth, world)).toEqual(["wrong helpdeskWrites"]);
  });
});
