import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { isObject, type JsonObject } from "./json.js";

const FORMAT_VERSION = 1;

/** A file that is missing, damaged or of another version reads as nothing. */
export function readStateFile(path: string): JsonObject | undefined {
  try {
    const state: unknown = JSON.parse(readFileSync(path, "utf8"));
    return isObject(state) && state.version === FORMAT_VERSION ? state : undefined;
  } catch {
    return undefined;
  }
}

export function makeFolderFor(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
}

/** Owner-only, and atomic for readers. Synchronous, so that an exit cannot lose a rotated token. */
export function writeStateFile(path: string, state: object): void {
  makeFolderFor(path);
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    writeFileSync(draft, JSON.stringify({ ...state, version: FORMAT_VERSION }), { mode: 0o600 });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
