// Puts the built page in the folder named as the argument, in place of what was there.
import { cpSync, rmSync } from "node:fs";

const [target] = process.argv.slice(2);
rmSync(target, { recursive: true, force: true });
cpSync(new URL("dist/page", import.meta.url), target, { recursive: true });
