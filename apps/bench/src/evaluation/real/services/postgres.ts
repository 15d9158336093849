import { execFileSync } from "node:child_process";
import { chownSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PROGRAMS } from "../install.js";
import { shopSql } from "../seed/shop.js";
import { type Defer, startDaemon } from "./daemon.js";

const NOBODY = 65534;

/** Gives the URL of the seeded database, for a role that can only read. */
export async function startPostgres(defer: Defer): Promise<string> {
  // PostgreSQL refuses to run as root, and another user cannot enter the session's folder.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  const folder = mkdtempSync(join(tmpdir(), "world-postgres-"));
  defer(() => rmSync(folder, { recursive: true, force: true }));
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { TZ: "UTC" } };
  const run = (program: string, args: string[], input = "") =>
    execFileSync(join(PROGRAMS, program), args, { ...options, input, stdio: "pipe" });

  run("initdb", ["-D", "data", "-U", "owner", "-A", "trust", "-E", "UTF8", "--no-sync"]);
  await startDaemon("postgres", ["-D", "data", "-F", "-h", "", "-k", folder], options, defer);
  run(
    "psql",
    ["-h", folder, "-U", "owner", "-v", "ON_ERROR_STOP=1", "postgres"],
    `${shopSql()} CREATE ROLE analyst LOGIN IN ROLE pg_read_all_data;`,
  );
  return `postgresql://analyst@localhost/postgres?host=${folder}`;
}
