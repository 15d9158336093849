import { serveJobs } from "./serve-jobs.js";
import { loadSwc } from "./swc-compiler.js";

serveJobs(loadSwc);
