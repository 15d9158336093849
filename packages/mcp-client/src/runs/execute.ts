import { createScriptRunner, type RunUsage, type ScriptRunner } from "@x/script-runner";
import type { Store } from "@x/store";
import { digest, newSecretId } from "../secrets.js";
import type { Answer, Execution, ExecutionError, ScriptRequest } from "../types.js";
import type { CheckedScript } from "./check.js";
import { Journal, type Script } from "./journal.js";
import { JournalStore } from "./journal-store.js";
import { countByTool, describeCaught, describeRewrites, groupCalls } from "./report.js";
import { Run, type Services } from "./run.js";
import { scriptInvoker } from "./script-invoker.js";

/** When a script throws, the calls that it had already sent get this long to tell their outcome. */
const SETTLE_GRACE_MS = 2000;
const STOPPED_FROM_OUTSIDE = ["TIMEOUT", "CANCELLED", "MEMORY_LIMIT"];

export class ScriptExecution {
  readonly #services: Services;
  readonly #runner: ScriptRunner;
  readonly #journals: JournalStore;
  readonly #resuming = new Set<string>();

  constructor(services: Services, store: Store) {
    const { sandbox, transpiler, limits, journal } = services.options;
    this.#services = services;
    this.#runner = createScriptRunner({ sandbox, transpiler, ...(limits && { limits }) });
    this.#journals = new JournalStore(store, journal);
  }

  async scriptOf(runId: string): Promise<Script | undefined> {
    return (await this.#journals.read(runId, "get"))?.script;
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
      const journal = await this.#journals.read(resume, "take");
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

  async #refuse(
    request: ScriptRequest,
    runId: string,
    code: ExecutionError["code"],
    message: string,
  ): Promise<Execution> {
    const script = { run: digest(runId), code: request.code, input: request.input };
    const run = new Run(this.#services, request);
    return { ...(await run.report({ ok: false, error: { code, message } }, script)), runId };
  }

  async #run(request: ScriptRequest, runId: string, journal: Journal): Promise<Execution> {
    const { checker, budget } = this.#services;
    const { signal, limits, allowedServers = [], maxTokens } = request;
    const run = new Run(this.#services, request, journal);
    const earlierWrites = journal.writes();
    const thrown = new WeakSet<object>();
    let checked: CheckedScript | undefined;
    let usage: RunUsage | undefined;

    const result = await this.#runner.run({
      ...journal.script,
      limits,
      signal,
      invoker: scriptInvoker(run, (error) => thrown.add(error as object)),
      functions: { readHandle: budget.read },
      async inspect(script, timeLeftMs) {
        checked = await checker.checkScript(script, { timeLeftMs, signal, allowedServers });
        return checked?.error;
      },
      onUsage(measured) {
        usage = measured;
      },
    });
    await run.sender.close(
      result.ok || STOPPED_FROM_OUTSIDE.includes(result.error.code) ? 0 : SETTLE_GRACE_MS,
    );

    const { records } = run;
    const learned = request.withTypes === false ? undefined : run.observations.news();
    const hints = [...(checked?.hints(run.observations.hasChangedTypes()) ?? []), ...run.hints()];
    const calls = result.ok ? [] : groupCalls(records);
    const replayed = countByTool(records, "replayed");
    const caught = records.filter(({ error }) => result.ok && error && thrown.has(error));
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
    const { code, input } = journal.script;
    const answer = await budget.apply(whole, maxTokens);
    return { ...(await run.report(answer, { run: digest(runId), code, input, usage })), runId };
  }
}
