import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** These download packages and take minutes, so each runs only as its own `--mode`. */
const SLOW_MODES = ["install", "conformance"];

export default defineConfig(({ mode }) => {
  const isSlow = SLOW_MODES.includes(mode);
  const timeout = isSlow ? 600_000 : 60_000;
  return {
    test: {
      include: isSlow
        ? [`test/${mode}/*.test.ts`]
        : ["{packages,apps}/*/test/**/*.test.ts", "test/*.test.ts"],
      exclude: [
        "**/node_modules/**",
        // Checks on real tool lists and responses run only where MCP_SCRIPT_CORPUS names their folder.
        ...(process.env.MCP_SCRIPT_CORPUS ? [] : ["**/*.corpus.test.ts"]),
        // These need Chromium on the PATH.
        ...(process.env.MCP_SCRIPT_BROWSER ? [] : ["**/*.browser.test.ts"]),
      ],
      // Built packages run as users get them, workers and all.
      server: { deps: { external: [/\/(packages|apps)\/[^/]+\/dist\//] } },
      // Most tests start threads or processes of their own. Packing rewrites the app's dist.
      maxWorkers: isSlow ? 1 : Math.ceil(availableParallelism() / 2),
      testTimeout: timeout,
      hookTimeout: timeout,
    },
  };
});
