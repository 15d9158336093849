import type { Tool } from "@x/mcp-connection";
import { toolsToDts } from "@x/schema-to-dts";
import { analyzeScript, checkArguments, type Finding } from "@x/script-check";
import { type ScriptError, ToolRefusal, type TranspiledScript } from "@x/script-runner";
import { nameTable } from "@x/sdk-names";
import type { Catalog } from "./catalog.js";
import { settlesWithin } from "./deadline.js";
import type { Learning } from "./learning.js";

/** How long a check waits for tool lists. After that, the gate checks each call instead. */
const LISTING_PATIENCE_MS = 5000;
const MAX_FINDINGS = 5;
const MAX_SIGNATURE_CHARACTERS = 3000;

export interface CheckedScript {
  /** What stops the script before any call. */
  error: ScriptError | undefined;
  /** What is only likely, by the types as they are now. */
  hints(haveTypesChanged: boolean): string[];
}

/** Holds scripts and calls against the catalog. */
export class Checker {
  readonly #catalog: Catalog;
  readonly #learning: Learning;

  constructor(catalog: Catalog, learning: Learning) {
    this.#catalog = catalog;
    this.#learning = learning;
  }

  checkCall(server: string, tool: Tool, args: unknown): void {
    const faults = checkArguments(tool, args).slice(0, MAX_FINDINGS);
    if (faults.length === 0) return;
    throw new ToolRefusal(
      "INVALID_ARGS",
      [...faults, this.#signatures([{ server, tool: tool.name }])].join("\n"),
    );
  }

  async checkScript(
    script: TranspiledScript,
    options: {
      timeLeftMs: number;
      signal: AbortSignal | undefined;
      mayUse(server: string): boolean;
    },
  ): Promise<CheckedScript> {
    const analysis = analyzeScript(script.code);
    const used = new Set<string>();
    const check = () =>
      analysis.check({
        servers: () => this.#catalog.serverNames,
        tools: (server) => {
          if (!options.mayUse(server)) return undefined;
          used.add(server);
          return this.#catalog.known(server)?.tools;
        },
        learned: this.#learning.schemaOf,
      });

    let findings = check();
    // A cached list may be out of date, so only a live one can stop a script.
    const doubted = new Set(findings.filter(isCertain).map((finding) => finding.server));
    // The search for a near name goes through every server, and none of those is worth a wait.
    const { aliases } = nameTable(this.#catalog.serverNames);
    const isNamed = (server: string) =>
      script.code.includes(server) || script.code.includes(aliases.get(server) ?? server);
    const wanted = [...used].filter(
      (server) => doubted.has(server) || (!this.#catalog.known(server) && isNamed(server)),
    );
    if (wanted.length > 0) {
      const unconfirmed = new Set<string | undefined>(wanted);
      const listings = wanted.map((server) =>
        this.#catalog.live(server, { refresh: true }).then(() => unconfirmed.delete(server)),
      );
      await settlesWithin(
        Promise.allSettled(listings),
        Math.min(LISTING_PATIENCE_MS, options.timeLeftMs / 2),
        options.signal,
      );
      findings = check().filter(
        (finding) => !isCertain(finding) || !unconfirmed.has(finding.server),
      );
    }

    return {
      error: this.#errorOf(findings.filter(isCertain).slice(0, MAX_FINDINGS), script),
      hints: (haveTypesChanged) =>
        (haveTypesChanged ? check() : findings)
          .filter((finding) => !isCertain(finding))
          .slice(0, MAX_FINDINGS)
          .map((finding) => withLine(finding, script)),
    };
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
      ...script.originalPosition(first),
    };
  }

  #signatures(wanted: { server?: string | undefined; tool?: string | undefined }[]): string {
    const only = (server: string, tool: string) =>
      wanted.some((one) => one.server === server && one.tool === tool);
    const servers = this.#catalog.snapshot();
    if (!wanted.some(({ server = "", tool = "" }) => this.#catalog.known(server)?.byName.has(tool)))
      return "";
    const text = toolsToDts(servers, {
      docs: "none",
      only,
      learned: this.#learning.schemaOf,
    }).trim();
    return text.length <= MAX_SIGNATURE_CHARACTERS
      ? text
      : `${text.slice(0, MAX_SIGNATURE_CHARACTERS)}…`;
  }
}

function isCertain(finding: Finding): boolean {
  return finding.certainty === "certain";
}

function withLine(finding: Finding, script: TranspiledScript): string {
  const position = script.originalPosition(finding);
  return position ? `Line ${position.line}: ${finding.message}` : finding.message;
}
