import { randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { UserError } from "../common/errors.js";
import { homeDirectory, inHome } from "../config/home.js";

const FORMAT_VERSION = 1;

/** From `MCP_SCRIPT_API_KEY`, or else the stored one, which is made on first use. */
export function apiKey(): string {
  return keyFrom("MCP_SCRIPT_API_KEY", inHome("api-key.json"));
}

/** What a person signs in to the inspector with, to approve calls. Agents are never given it. */
export function approverKey(): string {
  return keyFrom("MCP_SCRIPT_APPROVER_KEY", approverKeyPath());
}

/** There is none until a person has set it or asked for it. */
export function existingApproverKey(): string | undefined {
  const exists = process.env.MCP_SCRIPT_APPROVER_KEY?.trim() || existsSync(approverKeyPath());
  return exists ? approverKey() : undefined;
}

function approverKeyPath(): string {
  return join(homeDirectory(), "approver-key.json");
}

function keyFrom(variable: string, path: string): string {
  const given = process.env[variable]?.trim();
  if (given) return given;
  try {
    if (!existsSync(path)) createKeyFile(path);
    const { version, key } = JSON.parse(readFileSync(path, "utf8"));
    if (version === FORMAT_VERSION && typeof key === "string" && key !== "") return key;
  } catch (error) {
    if (!(error instanceof SyntaxError))
      throw new UserError(`Cannot keep the key in ${path}: ${(error as Error).message}`);
  }
  throw new UserError(
    `${path} holds no key that this release can read. Delete it, or set ${variable}.`,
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
