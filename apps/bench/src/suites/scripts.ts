import { compareEngines } from "../engines/compare.js";
import { openEngines } from "../engines/index.js";
import { dependentCalls, emptyScript, join, tools } from "../scripts/jobs.js";

export async function run(): Promise<void> {
  const engines = await openEngines(tools);
  console.log("Time per script: warm, in one process, with a fresh sandbox for every run.\n");
  try {
    for (const job of [emptyScript, join, dependentCalls]) await compareEngines(engines, job);
  } finally {
    await Promise.all(Object.values(engines).map((engine) => engine.close?.()));
  }
}
