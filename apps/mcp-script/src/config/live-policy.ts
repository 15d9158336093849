import { statSync } from "node:fs";
import type { Policy } from "@x/mcp-client";
import type { Log } from "../common/log.js";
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

  /** A file that is missing, empty or broken leaves the last policy in force. */
  refresh(): Promise<void> | undefined {
    const stamp = this.#stampNow();
    if (stamp === this.#stamp) return this.#reading;
    this.#stamp = stamp;
    const keep = (why: string) => this.#log("warn", `The policy stays as it was. ${why}`);
    this.#reading = readConfig(this.#path).then(
      (config) => {
        if (config.isEmpty) keep(`${config.path} is empty.`);
        else this.current = this.#policyOf(config);
      },
      (error: Error) => keep(error.message),
    );
    return this.#reading;
  }

  #policyOf({ settings }: Config): Policy {
    return { ...settings.policy, ...(this.#forcesReadOnly && { readOnly: true }) };
  }

  #stampNow(): string {
    try {
      const stats = statSync(this.#path, { throwIfNoEntry: false });
      // A pipe, as from `--config <(…)`, cannot be read again.
      return stats?.isFile() ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "";
    } catch {
      // Out of reach is as good as missing.
      return "";
    }
  }
}
