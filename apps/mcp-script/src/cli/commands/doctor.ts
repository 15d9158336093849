import { openDatabase } from "../../config/database.js";
import { checkWritable, homeDirectory, placeOfStore } from "../../config/home.js";
import { hostWarnings } from "../../init/warnings.js";
import { describeNeeds, listenForNeeds } from "../../servers/needs.js";
import { idleRuleWarnings, reportServers } from "../../servers/report.js";
import { print, printJson, printTable } from "../output.js";
import { Progress } from "../progress.js";
import { type GlobalOptions, withApp } from "../session.js";

const VERDICTS = { allow: "runs", ask: "asks", deny: "is denied" };
const HEALTHY = ["ready", "disabled", "self"];

const stateProblem = ({ message }: Error) =>
  `The state folder cannot be written, so learned types, runs and logins may not be kept: ${message}. Mend it, or set MCP_SCRIPT_HOME to another.`;

export async function run(
  options: GlobalOptions & { json?: boolean; tools?: boolean },
): Promise<void> {
  const database = await openDatabase().catch((error: Error) => {
    if (options.json)
      printJson({ store: { kind: "postgres", works: false, problem: error.message } });
    throw error;
  });
  await withApp(options, "report", async (app) => {
    const { client, config } = app;
    listenForNeeds(app);
    const failures = await new Progress("Connecting").during(
      client.waitForTools({ refresh: true }),
    );

    const verdicts = client.verdicts({ hostPrompt: config.mcpproxy ? undefined : "replaced" });
    const servers = reportServers(app).map((report) => {
      const count = (wanted: string) =>
        verdicts.filter(({ server, verdict }) => server === report.name && verdict === wanted)
          .length;
      const counts = { run: count("allow"), ask: count("ask"), denied: count("deny") };
      const server = { ...report, policy: report.tools === undefined ? undefined : counts };
      const message = failures.get(server.name)?.message;
      return message
        ? { ...server, state: server.state === "needs-auth" ? server.state : "failed", message }
        : server;
    });
    const warnings = [...config.warnings, ...idleRuleWarnings(app), ...hostWarnings(app)];
    const problem = await checkWritable(app.store).then(
      () => undefined,
      (error: Error) => (database ? `${error.message}.` : stateProblem(error)),
    );
    if (problem) warnings.push(problem);
    const place = await placeOfStore();
    const store = { kind: database ? "postgres" : "files", place, works: !problem, problem };
    const unhealthy = servers.filter(({ state }) => !HEALTHY.includes(state));
    if (unhealthy.length > 0 || (database && problem)) process.exitCode = 1;
    const needs = describeNeeds(app);
    const tools = options.tools ? verdicts : undefined;
    if (options.json)
      return printJson({
        config: config.path,
        home: homeDirectory(),
        store,
        servers,
        tools,
        needs,
        warnings,
      });

    const verdict = database ? `, which ${problem ? "does not work" : "works"}` : "";
    print(`Config: ${config.path}\nState:  ${place}${verdict}\n`);
    printTable(
      [
        "SERVER",
        "STATE",
        "TRANSPORT",
        "REVISION",
        "TOOLS",
        "RUN",
        "ASK",
        "DENIED",
        "~TOKENS RAW",
        "~TOKENS DECLARED",
      ],
      servers.map((server) => [
        server.name,
        server.state,
        server.transport ?? "-",
        server.protocolVersion ?? "-",
        server.tools ?? "-",
        server.policy?.run ?? "-",
        server.policy?.ask ?? "-",
        server.policy?.denied ?? "-",
        server.rawTokens ?? "-",
        server.declarationTokens ?? "-",
      ]),
    );
    if (tools) {
      print("");
      printTable(
        ["TOOL", "FOR A HOST, IT"],
        tools.map(({ server, tool, verdict }) => [`${server}.${tool}`, VERDICTS[verdict]]),
      );
    }
    const problems = [...unhealthy.flatMap(({ message }) => message ?? []), ...needs, ...warnings];
    if (problems.length > 0) print(`\n${problems.join("\n")}`);
  });
}
