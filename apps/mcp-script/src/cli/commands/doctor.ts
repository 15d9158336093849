import { checkWritable, homeDirectory } from "../../config/home.js";
import { idleRuleWarnings, reportServers } from "../../servers/report.js";
import { print, printJson, printTable } from "../output.js";
import { Progress } from "../progress.js";
import { type GlobalOptions, withApp } from "../session.js";

const HEALTHY = ["ready", "disabled", "self"];

const stateProblem = ({ message }: Error) =>
  `The state folder cannot be written, so learned types, runs and logins may not be kept: ${message}. Mend it, or set MCP_SCRIPT_HOME to another.`;

export async function run(options: GlobalOptions & { json?: boolean }): Promise<void> {
  await withApp(options, "report", async (app) => {
    const { client, config } = app;
    const failures = await new Progress("Connecting").during(
      client.waitForTools({ refresh: true }),
    );

    const servers = reportServers(app).map((server) => {
      const message = failures.get(server.name)?.message;
      return message
        ? { ...server, state: server.state === "needs-auth" ? server.state : "failed", message }
        : server;
    });
    const warnings = [...config.warnings, ...idleRuleWarnings(app)];
    await checkWritable(app.store).catch((error) => warnings.push(stateProblem(error)));
    const unhealthy = servers.filter(({ state }) => !HEALTHY.includes(state));
    if (unhealthy.length > 0) process.exitCode = 1;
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
    const problems = [...unhealthy.flatMap(({ message }) => message ?? []), ...warnings];
    if (problems.length > 0) print(`\n${problems.join("\n")}`);
  });
}
