import { randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { inHome } from "../config/home.js";
import { UserError } from "../errors.js";

const FORMAT_VERSION = 1;

/** From `MCP_SCRIPT_API_KEY`, or else the stored one, which is made on first use. */
export function apiKey(): string {
  const given = process.env.MCP_SCRIPT_API_KEY?.trim();
  if (given) return given;
  const path = inHome("api-key.json");
  try {
    if (!existsSync(path)) createKeyFile(path);
    const { version, key } = JSON.parse(readFileSync(path, "utf8"));
    if (version === FORMAT_VERSION && typeof key === "string" && key !== "") return key;
  } catch (error) {
    if (!(error instanceof SyntaxError))
      throw new UserError(`Cannot keep the API key in ${path}: ${(error as Error).message}`);
  }
  throw new UserError(
    `${path} holds no key that this release can read. Delete it, or set MCP_SCRIPT_API_KEY.`,
  );
}

/** A link cannot replace a file, so of two processes that race, both end up with the winner's key. */
function createKeyFile(path: string): void {
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(
    draft,
    `${JSON.stringify({ version: FORMAT_VERSION, key: randomBytes(32).toString("hex") })}\n`,
    { mode: 0o600 },
  );
  try {
    linkSync(draft, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  } finally {
    rmSync(draft);
  }
}
