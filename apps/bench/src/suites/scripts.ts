import { writeFileSync } from "node:fs";
import { drawChart } from "../engines/chart.js";
import { compareEngines } from "../engines/compare.js";
import { openEngines } from "../engines/index.js";
import { dependentCalls, emptyScript, join, tools } from "../scripts/jobs.js";

export async function run({ chart }: { chart?: string | undefined }): Promise<void> {
  const engines = await openEngines(tools);
  console.log("Time per script: warm, in one process, with a fresh sandbox for every run.\n");
  try {
    const jobs = [];
    for (const job of [emptyScript, join, dependentCalls]) {
      jobs.push({ title: job.title, times: await compareEngines(engines, job) });
    }
    if (chart) writeFileSync(chart, drawChart(jobs));
  } finally {
    await Promise.all(Object.values(engines).map((engine) => engine.close?.()));
  }
}
