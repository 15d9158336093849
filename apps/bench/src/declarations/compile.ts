import ts from "@typescript/typescript6";

const OPTIONS: ts.CompilerOptions = {
  strict: true,
  noEmit: true,
  types: [],
  lib: ["lib.es2020.d.ts"],
};

/** Compiles each source as a module of its own, under `strict`. */
export function compile(sources: string[]) {
  const texts = new Map(sources.map((source, i) => [`/source${i}.ts`, `${source}\nexport {}`]));
  const host = ts.createCompilerHost(OPTIONS);
  const { readFile } = host;
  host.readFile = (name) => texts.get(name) ?? readFile(name);
  const program = ts.createProgram([...texts.keys()], OPTIONS, host);
  const files = [...texts.keys()].map((name) => {
    const file = program.getSourceFile(name) as ts.SourceFile;
    const errors = [
      ...program.getSyntacticDiagnostics(file),
      ...program.getSemanticDiagnostics(file),
    ];
    return { file, errors };
  });
  return { checker: program.getTypeChecker(), files };
}
