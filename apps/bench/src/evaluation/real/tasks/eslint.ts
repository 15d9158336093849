import { lintBaseline } from "../seed/cache.js";
import { modules } from "../seed/project.js";
import { PROJECT, type Task } from "../task.js";
import { totals } from "./totals.js";

const problems = modules.flatMap(({ problems }) => problems);

export const eslintTasks: Task[] = [
  {
    id: "problems-by-rule",
    servers: ["eslint"],
    request: `Lint the code in ${PROJECT}/src. How many problems, errors and warnings together, does each rule report? Do not fix anything.`,
    form: "{ [rule]: number }",
    truth: totals(problems.map(({ rule }) => [rule, 1])),
  },
  {
    id: "undefined-names",
    servers: ["eslint"],
    request: `We lost some imports in a merge. Which names does the linter report as not defined in ${PROJECT}/src/billing and ${PROJECT}/src/shipping? Do not fix anything.`,
    form: '{ [file, as in "src/billing/x.js"]: string[] }, each name once, in ascending order, for the files that have any',
    truth: Object.fromEntries(
      modules.flatMap(({ path, problems }) => {
        const names = new Set(
          problems.filter(({ rule }) => rule === "no-undef").map(({ name }) => name),
        );
        return /billing|shipping/.test(path) && names.size > 0 ? [[path, [...names].sort()]] : [];
      }),
    ),
  },
  {
    id: "unexplained-disables",
    servers: ["eslint"],
    request: `Our policy is that an eslint-disable comment must give a reason. In ${PROJECT}/src, which problems are silenced without one? Do not fix anything.`,
    form: '{ ["src/folder/file.js:line", with the line of the silenced problem]: string }, the rule',
    truth: Object.fromEntries(
      modules.flatMap(({ path, suppressed }) =>
        suppressed
          .filter(({ hasReason }) => !hasReason)
          .map(({ line, rule }) => [`${path}:${line}`, rule]),
      ),
    ),
  },
  {
    id: "lint-regressions",
    servers: ["eslint", "redis"],
    request: `The Redis key lint:baseline has the number of lint problems, errors and warnings together, that each file had at our last release. A file that it does not list had none. Which files in ${PROJECT}/src have more now? Do not change anything.`,
    form: 'string[], each as in "src/billing/x.js", in ascending order',
    truth: modules
      .filter(({ path, problems }) => problems.length > (lintBaseline[path] ?? 0))
      .map(({ path }) => path)
      .sort(),
  },
];
