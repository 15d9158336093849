// Starting a sandbox's thread takes as long as loading everything else, so it begins first.
import { startEarly } from "./scripts/early-sandbox.js";

if (process.argv.includes("exec")) startEarly();
void import("./cli/run-program.js");
