import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{packages,apps}/*/test/**/*.test.ts"],
    // Checks on real tool lists and responses run only where MCP_SCRIPT_CORPUS names their folder.
    exclude: [
      "**/node_modules/**",
      ...(process.env.MCP_SCRIPT_CORPUS ? [] : ["**/*.corpus.test.ts"]),
      // These need Chromium on the PATH.
      ...(process.env.MCP_SCRIPT_BROWSER ? [] : ["**/*.browser.test.ts"]),
    ],
    // Built packages run as users get them, workers and all.
    server: { deps: { external: [/\/(packages|apps)\/[^/]+\/dist\//] } },
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
