import ts from "@typescript/typescript6";

/** Supplied by the build. */
declare const STANDARD_LIBRARY: string;

const SCRIPT = "/script.ts";
const DECLARATIONS = "/sdk.d.ts";
const LIBRARY = "/lib.d.ts";
const SANDBOX_GLOBALS = `
declare const input: any;
declare const console: Record<"log" | "info" | "warn" | "error", (...values: unknown[]) => void>;
declare function call_tool(server: string, tool: string, args?: object): any;
declare function call_tools(calls: { server: string; tool: string; args?: object }[]): any[];
`;
const MAX_DESCRIPTION = 600;

const files = new Map([[LIBRARY, { text: STANDARD_LIBRARY + SANDBOX_GLOBALS, version: 0 }]]);
const service = ts.createLanguageService({
  getScriptFileNames: () => [...files.keys()],
  getScriptVersion: (name) => `${files.get(name)?.version}`,
  getScriptSnapshot: (name) => ts.ScriptSnapshot.fromString(files.get(name)?.text ?? ""),
  // As a module, a script may await at its top level.
  getCompilationSettings: () => ({
    target: ts.ScriptTarget.ES2023,
    moduleDetection: ts.ModuleDetectionKind.Force,
    strict: false,
    noLib: true,
    types: [],
  }),
  getCurrentDirectory: () => "/",
  getDefaultLibFileName: () => LIBRARY,
  fileExists: (name) => files.has(name),
  readFile: (name) => files.get(name)?.text,
});

function write(name: string, text: string): void {
  const { text: old, version = 0 } = files.get(name) ?? {};
  if (text !== old) files.set(name, { text, version: version + 1 });
}

function signature(parts: ts.SymbolDisplayPart[] | undefined): string {
  const text = ts.displayPartsToString(parts).replace(/^\([\w ]+\) /, "");
  return text.length > MAX_DESCRIPTION ? `${text.slice(0, MAX_DESCRIPTION)}…` : text;
}

/** What the editor can ask. `at` is an offset in `script`. */
export const languageService = {
  declare(declarations: string): void {
    write(DECLARATIONS, declarations);
    // Parses and binds now, ahead of the first keystroke.
    service.getProgram()?.getTypeChecker();
  },

  complete(script: string, at: number) {
    write(SCRIPT, script);
    const found = service.getCompletionsAtPosition(SCRIPT, at, {
      includeCompletionsWithInsertText: true,
    });
    return (found?.entries ?? [])
      .filter(({ kind }) => kind !== ts.ScriptElementKind.warning)
      .map(({ name, kind, sortText, insertText = name, replacementSpan }) => ({
        name,
        kind: `${kind}`,
        rank: Number.parseInt(sortText, 10) || 0,
        insertText,
        span: replacementSpan,
      }));
  },

  describeCompletion(script: string, at: number, name: string): string {
    write(SCRIPT, script);
    const details = service.getCompletionEntryDetails(
      SCRIPT,
      at,
      name,
      {},
      undefined,
      {},
      undefined,
    );
    return signature(details?.displayParts);
  },

  describe(script: string, at: number): string {
    write(SCRIPT, script);
    return signature(service.getQuickInfoAtPosition(SCRIPT, at)?.displayParts);
  },
};
