import { CommanderError } from "commander";
import { UserError } from "../errors.js";
import { note } from "./output.js";
import { createProgram } from "./program.js";

// A reader that has seen enough, such as `head`, is no fault of ours.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
}

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else if (error instanceof UserError) {
      note(error.message);
      process.exitCode = error.exitCode;
    } else throw error;
  });
