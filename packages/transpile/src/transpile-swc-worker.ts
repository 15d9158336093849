import { serveJobs } from "./threads/serve-jobs.js";
import { loadSwc } from "./typescript/swc-compiler.js";

serveJobs(loadSwc);
