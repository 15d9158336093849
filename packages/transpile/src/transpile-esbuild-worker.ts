import { loadEsbuild } from "./esbuild-compiler.js";
import { serveJobs } from "./serve-jobs.js";

serveJobs(loadEsbuild);
