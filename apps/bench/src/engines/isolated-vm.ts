import { loadOptionalPeer } from "../harness/index.js";
import { type Engine, flatName, flatTools, type Tools } from "./engine.js";

interface Isolate {
  createContext(): Promise<{
    evalClosure(code: string, args: unknown[], options: object): Promise<unknown>;
  }>;
  dispose(): void;
}

interface IsolatedVm {
  default: { Isolate: new () => Isolate; Reference: new (value: unknown) => object };
}

/** A new isolate for every run. The process needs `--no-node-snapshot`. */
export async function openIsolatedVm(tools: Tools): Promise<Engine | undefined> {
  const ivm = (await loadOptionalPeer<IsolatedVm>("isolated-vm"))?.default;
  if (!ivm) return undefined;
  const flat = flatTools(tools);
  const references = flat.map(({ execute }) => new ivm.Reference(execute));
  const transfer = "{ arguments: { copy: true }, result: { copy: true, promise: true } }";
  const prelude = flat
    .map(
      ({ name }, index) => `const ${name} = (args) => $${index}.apply(null, [args], ${transfer});`,
    )
    .join("\n");
  return {
    toolReference: flatName,
    async run(code) {
      const isolate = new ivm.Isolate();
      try {
        const context = await isolate.createContext();
        const closure = `${prelude}\nreturn (async () => {${code}\n})();`;
        return await context.evalClosure(closure, references, {
          result: { copy: true, promise: true },
        });
      } finally {
        isolate.dispose();
      }
    },
  };
}
