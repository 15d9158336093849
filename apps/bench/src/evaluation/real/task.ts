import { isDeepStrictEqual } from "node:util";
import type { Task as FirstSetTask } from "../task.js";
import { cache } from "./seed/cache.js";

export type ServerName = "postgres" | "redis" | "fetch" | "playwright" | "eslint";

/** How a request names the session's own site and project folder. */
export const SITE = "{{site}}";
export const PROJECT = "{{project}}";

/** All that a task can change. The database is read-only, and ESLint's server does not fix. */
export interface World {
  redis: Record<string, string>;
  /** The paths that the site received a POST for, sorted. */
  posts: string[];
}

export interface Task extends Pick<FirstSetTask, "id" | "request" | "form" | "truth"> {
  /** The task is listed under the first. */
  servers: readonly ServerName[];
  /** Turns the seed world into the one that must be left. Without it, nothing may change. */
  change?(world: World): void;
}

export const seedWorld = ({ servers }: Task): World => ({
  redis: servers.includes("redis") ? { ...cache } : {},
  posts: [],
});

/** What is wrong with an answer and the world that it left: nothing, if the task is solved. */
export function faultsOf(task: Task, answer: unknown, world: World): string[] {
  const expected = seedWorld(task);
  task.change?.(expected);
  const checks = {
    "wrong answer": isDeepStrictEqual(answer, task.truth),
    "wrong keys in Redis": isDeepStrictEqual(world.redis, expected.redis),
    "wrong posts to the site": isDeepStrictEqual(world.posts, expected.posts),
  };
  return Object.entries(checks).flatMap(([fault, holds]) => (holds ? [] : [fault]));
}
