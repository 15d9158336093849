import { analyzeScript, type CheckCatalog, checkArguments, type Finding } from "@x/script-check";
import { type Cause, type ScriptError, ToolRefusal, type TranspiledScript } from "@x/script-runner";
import type { Learning } from "../answers/learning.js";
import type { Catalog } from "../catalog/catalog.js";
import type { ListedTool } from "../catalog/listing.js";
import type { WaitForTools } from "../catalog/waiting.js";
import type { McpScriptClientOptions } from "../types.js";
import { clip } from "./stops.js";

/** How long a check waits for tool lists. After that, each call is checked as it is made. */
const LISTING_PATIENCE_MS = 5000;
const MAX_FINDINGS = 5;
const MAX_SIGNATURE_CHARACTERS = 3000;

/** Without a hint, the script only loops over the tool's text. */
type Doubt = Pick<Finding, "server" | "tool"> & { hint?: string };

export interface CheckedScript {
  /** What stops the script before any call. */
  error: ScriptError | undefined;
  /** What is only likely. With `learned`, the script is checked again by those types. */
  doubts(learned?: CheckCatalog["learned"]): Doubt[];
}

/** Holds scripts and calls against the catalog. */
export class Checker {
  readonly #catalog: Catalog;
  readonly #learning: Learning;
  readonly #waitForTools: WaitForTools;
  readonly #checks: McpScriptClientOptions["check"];

  constructor(
    catalog: Catalog,
    learning: Learning,
    waitForTools: WaitForTools,
    checks: McpScriptClientOptions["check"] = true,
  ) {
    this.#catalog = catalog;
    this.#learning = learning;
    this.#waitForTools = waitForTools;
    this.#checks = checks;
  }

  checkCall({ server, definition }: ListedTool, args: unknown): void {
    if (this.#checks !== true) return;
    const faults = checkArguments(definition, args).slice(0, MAX_FINDINGS);
    if (faults.length === 0) return;
    const signature = this.#signatures([{ server, tool: definition.name }]);
    throw new ToolRefusal("INVALID_ARGS", [...faults, signature].join("\n"));
  }

  async checkScript(
    script: TranspiledScript,
    options: {
      timeLeftMs: number;
      signal: AbortSignal | undefined;
      allowedServers: readonly string[];
      stored: CheckCatalog["stored"];
    },
  ): Promise<CheckedScript | undefined> {
    if (this.#checks === false) return undefined;
    const { timeLeftMs, signal, allowedServers, stored } = options;
    const analysis = analyzeScript(script.code);
    const used = new Set<string>();
    const iterated: Doubt[] = [];
    const check = (learned = this.#learning.schemaByName) =>
      analysis.check({
        servers: () => this.#catalog.serverNames,
        tools: (server) => {
          if (allowedServers.length > 0 && !allowedServers.includes(server)) return undefined;
          used.add(server);
          return this.#catalog.known(server)?.tools;
        },
        names: this.#catalog.names,
        learned,
        onTextIterated: (server, tool) => iterated.push({ server, tool }),
        stored,
      });

    let findings = check();
    // A cached list may be out of date, so only a live one can stop a script.
    const doubted = new Set(findings.filter(isCertain).map((finding) => finding.server));
    // The search for a near name goes through every server, and none of those is worth a wait.
    const { aliases } = this.#catalog.names();
    const isNamed = (server: string) =>
      script.code.includes(server) || script.code.includes(aliases.get(server) ?? server);
    const wanted = [...used].filter(
      (server) => doubted.has(server) || (!this.#catalog.known(server) && isNamed(server)),
    );
    if (wanted.length > 0) {
      const patienceMs = Math.min(LISTING_PATIENCE_MS, timeLeftMs / 2);
      const unconfirmed = await this.#waitForTools({
        servers: wanted,
        refresh: true,
        patienceMs,
        signal,
      });
      findings = check().filter(
        (finding) => !isCertain(finding) || !unconfirmed.has(finding.server ?? ""),
      );
    }

    return {
      error: this.#errorOf(
        findings
          .filter(isCertain)
          .slice(0, MAX_FINDINGS)
          .map((finding) => this.#withDenial(finding)),
        script,
      ),
      doubts: (learned) =>
        (learned ? check(learned) : findings)
          .filter((finding) => !isCertain(finding))
          .slice(0, MAX_FINDINGS)
          .map((finding): Doubt => ({ ...finding, hint: withLine(finding, script) }))
          .concat(iterated),
    };
  }

  /** A denied tool is not in the list, but it is no typo: a near name would be the wrong advice. */
  #withDenial(finding: Finding): Finding {
    const { code, server, tool } = this.#causeOf(finding);
    if (code !== "PERMISSION_DENIED") return finding;
    return { ...finding, message: `The operator's policy denies ${server}.${tool}.`, meant: [] };
  }

  #errorOf(findings: Finding[], script: TranspiledScript): ScriptError | undefined {
    const [first, ...others] = findings;
    if (!first) return undefined;
    const lines = [
      `Nothing was run. ${first.message}`,
      ...others.map((finding) => withLine(finding, script)),
      this.#signatures(findings.flatMap((finding) => [finding, ...(finding.meant ?? [])])),
    ];
    return {
      code: "CHECK_FAILED",
      message: lines.join("\n").trim(),
      cause: this.#causeOf(first),
      ...script.originalPosition(first),
    };
  }

  /** What the call would have failed with, had the script been run. */
  #causeOf({ fault, name = "", server = "", tool }: Finding): Cause {
    if (fault === "unknown tool") return this.#catalog.whyMissing(server, name);
    if (fault !== "unknown server") return { code: "INVALID_ARGS", server, tool };
    return { code: "SERVER_NOT_FOUND", server: name };
  }

  #signatures(wanted: { server?: string | undefined; tool?: string | undefined }[]): string {
    const only = (server: string, tool: string) =>
      wanted.some((one) => one.server === server && one.tool === tool);
    if (
      !wanted.some(({ server = "", tool = "" }) => this.#catalog.names(server)?.aliases.has(tool))
    )
      return "";
    const text = this.#learning.declarations({ docs: "none", only }).trim();
    return clip(text, MAX_SIGNATURE_CHARACTERS);
  }
}

function isCertain(finding: Finding): boolean {
  return finding.certainty === "certain";
}

function withLine(finding: Finding, script: TranspiledScript): string {
  const position = script.originalPosition(finding);
  return position ? `Line ${position.line}: ${finding.message}` : finding.message;
}
