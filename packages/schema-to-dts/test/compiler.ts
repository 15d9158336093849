import { readFileSync } from "node:fs";
import ts from "@typescript/typescript6";

const options = { strict: true, noEmit: true, types: [], lib: ["lib.es2020.d.ts"] };
const libraries = new Map();

/** The strict compiler's errors for each source. Each is a module, so their names do not clash. */
export function errorsOfEach(sources: string[]) {
  const files = new Map(sources.map((source, i) => [`/case${i}.ts`, `${source}\nexport {}`]));
  const parse = (name, text) => ts.createSourceFile(name, text, ts.ScriptTarget.ES2022);
  const host = ts.createCompilerHost(options);
  host.getSourceFile = (name) => {
    if (files.has(name)) return parse(name, files.get(name));
    if (!libraries.has(name)) libraries.set(name, parse(name, readFileSync(name, "utf8")));
    return libraries.get(name);
  };
  const program = ts.createProgram([...files.keys()], options, host);
  return [...files.keys()].map((name) => {
    const file = program.getSourceFile(name);
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
      ({ messageText, start }) =>
        `${ts.flattenDiagnosticMessageText(messageText, " ")} at ${file.text.slice(start, start + 60)}`,
    );
  });
}

export const errorsOf = (source: string) => errorsOfEach([source])[0];

/** Statements that compile only if each of `accepted` does and none of `refused` does. */
export function statements(accepted: string[], refused: string[] = []) {
  return [...accepted, ...refused.map((each) => `// @ts-expect-error\n${each}`)].join(";\n");
}

export const assignment = (value) => `{ const value: T = ${JSON.stringify(value)} }`;
