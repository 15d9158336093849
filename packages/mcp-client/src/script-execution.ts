import {
  createScriptRunner,
  JsonText,
  type RunUsage,
  type ScriptRunner,
  ToolError,
  type ToolSource,
} from "@x/script-runner";
import { countByTool, describeCaught, describeRewrites, groupCalls } from "./call-report.js";
import { type Catalog, digest } from "./catalog.js";
import type { CheckedScript } from "./checker.js";
import type { Gate } from "./gate.js";
import { Journal, type Script } from "./journal.js";
import { JournalStore } from "./journal-store.js";
import { newSecretId } from "./recent.js";
import { Run, type Services } from "./run.js";
import type { Answer, Execution, ExecutionError, ScriptRequest } from "./types.js";
import { errorText, wholeResult } from "./unwrap.js";

/** When a script throws, the calls that it had already sent get this long to tell their outcome. */
const SETTLE_GRACE_MS = 2000;
const STOPPED_FROM_OUTSIDE = ["TIMEOUT", "CANCELLED", "MEMORY_LIMIT"];

export class ScriptExecution {
  readonly #services: Services;
  readonly #runner: ScriptRunner;
  readonly #journals: JournalStore;
  readonly #resuming = new Set<string>();

  constructor(services: Services) {
    const { sandbox, transpiler, limits, journal } = services.options;
    this.#services = services;
    this.#runner = createScriptRunner({ sandbox, transpiler, ...(limits && { limits }) });
    this.#journals = new JournalStore(journal);
  }

  async scriptOf(runId: string): Promise<Script | undefined> {
    return (await this.#journals.peek(runId))?.script;
  }

  async execute(request: ScriptRequest): Promise<Execution> {
    const { resume, code, language, defaultLanguage, input } = request;
    if (resume === undefined) {
      if (typeof code !== "string")
        return this.#refuse(request, newSecretId(), "INVALID_REQUEST", "code must be a string");
      return this.#run(
        request,
        newSecretId(),
        Journal.empty({ code, language, defaultLanguage, input }),
      );
    }
    if (this.#resuming.has(resume))
      return this.#refuse(request, resume, "INVALID_REQUEST", "This run is being resumed already");
    this.#resuming.add(resume);
    try {
      const journal = await this.#journals.take(resume);
      if (!journal) {
        const message =
          "This runId is unknown, has expired, or was taken up by a resumption that has not finished, so nothing was run. Without resume, every call is made again.";
        return this.#refuse(request, resume, "RUN_NOT_FOUND", message);
      }
      const earlier = journal.script;
      journal.script = {
        ...(typeof code !== "string" ? earlier : { code, language, defaultLanguage }),
        input: input ?? earlier.input,
      };
      // The id stays, so that resuming it twice cannot repeat what the first resumption did.
      return await this.#run(request, resume, journal);
    } finally {
      this.#resuming.delete(resume);
    }
  }

  async warmUp(): Promise<void> {
    await Promise.all([
      this.#runner.run({ code: "1" }),
      this.#services.options.transpiler.warmUp(),
    ]);
  }

  close(): Promise<void> {
    return this.#runner.close();
  }

  #refuse(
    request: ScriptRequest,
    runId: string,
    code: ExecutionError["code"],
    message: string,
  ): Execution {
    const answer: Answer = { ok: false, error: { code, message } };
    const details = {
      run: digest(runId),
      code: request.code,
      input: request.input,
      usage: undefined,
    };
    new Run(this.#services, request, Journal.empty()).report(answer, details);
    return { ...answer, runId };
  }

  async #run(request: ScriptRequest, runId: string, journal: Journal): Promise<Execution> {
    const { catalog, checker, budget } = this.#services;
    const { signal, limits, allowedServers = [], maxTokens } = request;
    const run = new Run(this.#services, request, journal);
    const mayUse = (server: string) =>
      allowedServers.length === 0 || allowedServers.includes(server);
    const earlierWrites = journal.writes();
    let checked: CheckedScript | undefined;
    let usage: RunUsage | undefined;

    const result = await this.#runner.run({
      ...journal.script,
      limits,
      signal,
      allowedServers,
      toolSource: toolSourceOf(catalog, run.gate, mayUse),
      functions: { readHandle: budget.read },
      async inspect(script, timeLeftMs) {
        checked = await checker?.checkScript(script, { timeLeftMs, signal, mayUse });
        return checked?.error;
      },
      onUsage(measured) {
        usage = measured;
      },
    });
    await run.gate.close(
      result.ok || STOPPED_FROM_OUTSIDE.includes(result.error.code) ? 0 : SETTLE_GRACE_MS,
    );

    const { records } = run.gate;
    const learned = request.withTypes === false ? undefined : run.observations.news();
    const hints = [...(checked?.hints(run.observations.hasChangedTypes()) ?? []), ...run.hints()];
    const calls = result.ok ? [] : groupCalls(records);
    const replayed = countByTool(records, "replayed");
    const caught = result.ok
      ? records.filter(({ via, reason }) => via === "sdk" && reason !== undefined)
      : [];
    hints.push(...describeCaught(caught, runId), ...describeRewrites(earlierWrites, records));
    const needsRepair =
      request.resume !== undefined ||
      (result.ok ? caught.some(({ outcome }) => outcome !== "failed") : records.length > 0);
    await this.#journals.save(runId, journal, needsRepair).catch((error: Error) => {
      hints.push(
        `Only this process can resume the run, as its journal was not saved: ${error.message}`,
      );
    });

    const whole: Answer = {
      ...result,
      ...(calls.length > 0 && { calls }),
      ...(replayed && { replayed }),
      ...(learned !== undefined && { learned }),
      ...(hints.length > 0 && { hints }),
    };
    const answer = maxTokens === undefined ? whole : budget.apply(whole, maxTokens);
    run.report(answer, {
      run: digest(runId),
      code: journal.script.code,
      input: journal.script.input,
      usage,
    });
    return { ...answer, runId };
  }
}

function toolSourceOf(
  catalog: Catalog,
  gate: Gate,
  mayUse: (server: string) => boolean,
): ToolSource {
  return {
    servers: () => catalog.serverNames,
    knownTools: (server) => catalog.known(server)?.names,
    async listTools(server, { signal }) {
      if (!mayUse(server)) throw new Error(`server not allowed: ${server}`);
      return (await catalog.live(server, { signal, refresh: true })).names;
    },
    isDenied: (server, tool) => catalog.known(server)?.denied.has(tool) === true,
    async call(call, context) {
      const { result, payload } = await gate.call(call, context);
      if (call.via !== "sdk") return wholeResult(result);
      if (!payload) throw new ToolError(errorText(result));
      return new JsonText(payload.json, payload.orElse);
    },
  };
}
