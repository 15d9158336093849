// Usage: setup.mjs [--reinstall] [TASK [TURBO_OPTION…]]
// Installs the workspace unless it is up to date, then runs the task.
import { install, turbo } from "./workspace.mjs";

const args = process.argv.slice(2);
const task = args.filter((arg) => arg !== "--reinstall");

install({ force: args.includes("--reinstall") });
if (task.length > 0) turbo(task.join(" "));
