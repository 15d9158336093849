import { access, constants, mkdir } from "node:fs/promises";
import { homeDirectory, inHome } from "../../config/home.js";
import { reportServers } from "../../servers/report.js";
import { print, printJson, printTable } from "../output.js";
import { Progress } from "../progress.js";
import { type GlobalOptions, withApp } from "../session.js";

const HEALTHY = ["ready", "disabled", "self"];

async function stateProblems(): Promise<string[]> {
  try {
    for (const folder of [
      homeDirectory(),
      inHome("types"),
      inHome("journals"),
      inHome("activity"),
    ]) {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await access(folder, constants.W_OK);
    }
    return [];
  } catch (error) {
    return [
      `The state folder cannot be written, so learned types, runs and logins may not be kept: ${(error as Error).message}. Mend it, or set MCP_SCRIPT_HOME to another.`,
    ];
  }
}

export async function doctor(options: GlobalOptions & { json?: boolean }): Promise<void> {
  await withApp(options, "report", async (app) => {
    const { client, config } = app;
    const failures = new Map<string, string>();
    const listings = client.serverNames.map((name) =>
      client.listTools(name).catch((error: Error) => failures.set(name, error.message)),
    );
    await new Progress("Connecting").during(Promise.all(listings));

    const servers = reportServers(app).map((server) => {
      const message = failures.get(server.name);
      return message
        ? { ...server, state: server.state === "needs-auth" ? server.state : "failed", message }
        : server;
    });
    const warnings = [
      ...config.warnings,
      ...(await stateProblems()),
      ...client
        .idleRules()
        .map((rule) => `The policy rule ${JSON.stringify(rule)} matches no tool.`),
    ];
    if (servers.some(({ state }) => !HEALTHY.includes(state))) process.exitCode = 1;
    if (options.json)
      return printJson({ config: config.path, home: homeDirectory(), servers, warnings });

    print(`Config: ${config.path}\nState:  ${homeDirectory()}\n`);
    printTable(
      ["SERVER", "STATE", "TRANSPORT", "REVISION", "TOOLS", "~TOKENS RAW", "~TOKENS DECLARED"],
      servers.map((server) => [
        server.name,
        server.state,
        server.transport ?? "-",
        server.protocolVersion ?? "-",
        server.tools ?? "-",
        server.rawTokens ?? "-",
        server.declarationTokens ?? "-",
      ]),
    );
    const problems = [
      ...servers.flatMap(({ state, message }) =>
        message && !HEALTHY.includes(state) ? message : [],
      ),
      ...warnings,
    ];
    if (problems.length > 0) print(`\n${problems.join("\n")}`);
  });
}
