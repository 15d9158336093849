import { isDeepStrictEqual } from "node:util";
import { SCRATCH } from "./placeholders.js";
import { differences, seedWorld, type World } from "./world.js";

export const ALL_SERVERS = ["crm", "billing", "helpdesk", "files", "memory", "everything"] as const;
export type ServerName = (typeof ALL_SERVERS)[number];

/** The folder that the filesystem server may use, as a task names it. */
export const FILES = `${SCRATCH}/files`;

export interface Call {
  tool: string;
  arguments: Record<string, unknown>;
}

export interface Task {
  id: string;
  servers: readonly ServerName[];
  request: string;
  /** The JSON form of the answer, as the model is told it. */
  form: string;
  /** Computed from the seed data. */
  truth: unknown;
  /** Turns the seed world into the one that must be left. Without it, nothing may change. */
  change?(world: World): void;
  /** A call that the conversation already holds, shown with its result. It is not a try. */
  earlier?: Call;
}

/** What is wrong with an answer and the world that it left: nothing, if the task is solved. */
export function faultsOf(task: Task, answer: unknown, world: World): string[] {
  const expected = seedWorld();
  task.change?.(expected);
  return [
    ...(isDeepStrictEqual(answer, task.truth) ? [] : ["wrong answer"]),
    ...differences(world, expected).map((part) => `wrong ${part}`),
  ];
}
