import { statSync } from "node:fs";
import type { Policy } from "@x/mcp-client";
import type { Log } from "../log.js";
import { type Config, readConfig } from "./config.js";

/** The config's policy as it is now, so that a person can add a rule and the model can resume. */
export class LivePolicy {
  current: Policy;
  readonly #path: string;
  readonly #forcesReadOnly: boolean;
  readonly #log: Log;
  #stamp: string;
  #reading: Promise<void> | undefined;

  constructor(config: Config, forcesReadOnly: boolean, log: Log) {
    this.#path = config.path;
    this.#forcesReadOnly = forcesReadOnly;
    this.#log = log;
    this.#stamp = this.#stampNow();
    this.current = this.#policyOf(config);
  }

  /** A file that is missing or broken leaves the last policy in force. */
  refresh(): Promise<void> | undefined {
    const stamp = this.#stampNow();
    if (stamp === this.#stamp) return this.#reading;
    this.#stamp = stamp;
    this.#reading = readConfig(this.#path).then(
      (config) => {
        this.current = this.#policyOf(config);
      },
      (error: Error) => this.#log("warn", `The policy stays as it was. ${error.message}`),
    );
    return this.#reading;
  }

  #policyOf({ settings }: Config): Policy {
    return { ...settings.policy, ...(this.#forcesReadOnly && { readOnly: true }) };
  }

  #stampNow(): string {
    const stats = statSync(this.#path, { throwIfNoEntry: false });
    // A pipe, as from `--config <(…)`, cannot be read again.
    return stats?.isFile() ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "";
  }
}
