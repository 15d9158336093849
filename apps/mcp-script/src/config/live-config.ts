import { isDeepStrictEqual } from "node:util";
import type { Log } from "../common/log.js";
import { type Config, readConfig, stampOf } from "./config.js";

/**
 * Returns a function that gives the config as the file has it now: the same object until the file,
 * or one that it refers to, changes. A config that is missing, empty or broken leaves the last
 * good one in force.
 */
export function followConfig(first: Config, readOnly: boolean, log: Log): () => Config {
  const { path } = first;
  let config = first;
  let stamp = first.stamp;
  let isChecked = false;

  function reloadIfChanged(): void {
    const before = stamp;
    stamp = stampOf(config);
    if (stamp === before) return;
    try {
      if (stamp === "") throw new Error(`${path} is missing.`);
      const next = readConfig(path, readOnly, config.referencedFiles);
      if (Object.keys(next.document).length === 0) throw new Error(`${path} is empty.`);
      config = next;
      stamp = next.stamp;
    } catch (error) {
      log("warn", `The config stays as it was. ${(error as Error).message}`);
      return;
    }
    log("info", `Reloaded ${path}.`);
    for (const warning of config.warnings) log("warn", warning);
    const [was, is] = [fixedAtStart(first), fixedAtStart(config)];
    const waiting = Object.keys({ ...was, ...is }).filter(
      (key) => !isDeepStrictEqual(was[key], is[key]),
    );
    if (waiting.length > 0) log("warn", `Restart to apply the change to: ${waiting.join(", ")}.`);
  }

  return () => {
    // One call asks many times, so the file is checked once for each stretch of synchronous code.
    if (isChecked) return config;
    isChecked = true;
    queueMicrotask(() => (isChecked = false));
    reloadIfChanged();
    return config;
  };
}

function fixedAtStart({ settings, mcpproxy }: Config): Record<string, unknown> {
  const { policy: _policy, activity: _activity, scriptsDir: _scriptsDir, ...fixed } = settings;
  return { ...fixed, api_key: mcpproxy?.apiKey, listen: mcpproxy?.listen };
}
