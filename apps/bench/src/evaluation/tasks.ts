import type { Task } from "./task.js";
import { accountTasks } from "./tasks/accounts.js";
import { acrossTasks } from "./tasks/across.js";
import { documentTasks } from "./tasks/documents.js";
import { knowledgeTasks } from "./tasks/knowledge.js";
import { supportTasks } from "./tasks/support.js";

export const tasks: Task[] = [
  ...accountTasks,
  ...supportTasks,
  ...documentTasks,
  ...knowledgeTasks,
  ...acrossTasks,
];
