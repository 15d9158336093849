import type { KeyPath } from "./types.js";

/** A file that cannot be used. The message is written for the user and holds no value from it. */
export class ConfigError extends Error {
  override readonly name = "ConfigError";
  readonly code: "NOT_FOUND" | "UNREADABLE" | "INVALID" | "UNWRITABLE";

  constructor(code: ConfigError["code"], message: string) {
    super(message);
    this.code = code;
  }
}

/** What is wrong with one server, phrased to follow its name. `at` starts from its entry. */
export class EntryProblem extends Error {
  readonly at: KeyPath;

  constructor(message: string, at: KeyPath = []) {
    super(message);
    this.at = at;
  }
}

/** A name from a file, safe to print. */
export function quote(name: string): string {
  return JSON.stringify(name.length > 80 ? `${name.slice(0, 80)}…` : name);
}

export function errorCode(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "unknown error";
}
