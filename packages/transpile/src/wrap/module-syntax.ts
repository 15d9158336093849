import type { AnyNode, Program } from "acorn";
import { walk } from "../parse/tree.js";
import { Fault } from "../text/fault.js";
import type { Edit } from "../text/rewrite.js";

const NO_IMPORTS =
  "A script cannot import modules. Its tools are already on `sdk`: call `sdk.<server>.<tool>(args)`";

/** The first piece of module syntax that has no meaning in a script. */
export function findModuleFault(program: Program, text: string): Fault | undefined {
  if (!/\b(?:import|export)\b/.test(text)) return undefined;
  let first: Fault | undefined;
  walk(program, (node, parent) => {
    const message = errorMessageFor(node, parent);
    if (message && node.start < (first?.offset ?? Infinity)) first = new Fault(message, node.start);
  });
  return first;
}

function errorMessageFor(node: AnyNode, parent: AnyNode): string | undefined {
  switch (node.type) {
    case "ImportDeclaration":
    case "ExportAllDeclaration":
      return NO_IMPORTS;
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration":
      if ("source" in node && node.source) return NO_IMPORTS;
      return parent.type === "Program" ? undefined : "`export` is only valid at the top level";
    case "MetaProperty":
      return node.meta.name === "import" ? "`import.meta` is not available in a script" : undefined;
    default:
      return undefined;
  }
}

/** Edits that drop `export`. A default export without a name is stored in `variable`. */
export function removeExports(
  program: Program,
  variable: string,
): { edits: Edit[]; defaultExport: string | undefined } {
  const edits: Edit[] = [];
  let defaultExport: string | undefined;
  for (const node of program.body) {
    if (node.type === "ExportNamedDeclaration") {
      edits.push({ start: node.start, end: node.declaration?.start ?? node.end, text: ";" });
      for (const { exported, local } of node.specifiers) {
        const name = exported.type === "Identifier" ? exported.name : exported.value;
        if (name === "default" && local.type === "Identifier") defaultExport = local.name;
      }
    } else if (node.type === "ExportDefaultDeclaration") {
      const { declaration } = node;
      const before = { start: node.start, end: declaration.start };
      if (declaration.type === "Identifier") {
        defaultExport = declaration.name;
        edits.push({ start: node.start, end: node.end, text: ";" });
      } else if (
        declaration.type.endsWith("Declaration") &&
        "id" in declaration &&
        declaration.id
      ) {
        defaultExport = declaration.id.name;
        edits.push({ ...before, text: ";" });
      } else {
        defaultExport = variable;
        edits.push({ ...before, text: `;${variable}=(0,` });
        edits.push({ start: declaration.end, end: node.end, text: ");" });
      }
    }
  }
  return { edits, defaultExport };
}
