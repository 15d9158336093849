import type { Task } from "./task.js";
import { eslintTasks } from "./tasks/eslint.js";
import { fetchTasks } from "./tasks/fetch.js";
import { playwrightTasks } from "./tasks/playwright.js";
import { postgresTasks } from "./tasks/postgres.js";
import { redisTasks } from "./tasks/redis.js";

export const tasks: Task[] = [
  ...postgresTasks,
  ...redisTasks,
  ...fetchTasks,
  ...playwrightTasks,
  ...eslintTasks,
];
