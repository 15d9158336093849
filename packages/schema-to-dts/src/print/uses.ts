import type { Field, ObjectType, Type } from "../types/type.js";
import type { TypeTable } from "../types/type-table.js";
import { indexType } from "./syntax.js";

/** Counts, by id, the places that each type stands in if every distinct type is written once. */
export function countUses(table: TypeTable, roots: readonly Type[]) {
  const uses = new Array<number>(table.size).fill(0);
  const objects: ObjectType[] = [];
  const pending: Type[] = [];
  let recursive = false;

  const use = (type: Type | undefined) => {
    if (!type) return;
    const count = uses[type.id] ?? 0;
    uses[type.id] = count + 1;
    if (count === 0) pending.push(type);
  };
  const useField = (field: Field) => use(field.type);

  roots.forEach(use);
  for (let type = pending.pop(); type; type = pending.pop()) {
    if (type.kind === "noted") use(type.type);
    else if (type.kind === "object") {
      objects.push(type);
      type.fields.forEach(useField);
      if (type.rest) use(indexType(table, type.fields, type.rest));
    } else if (type.kind === "array") {
      type.prefix.forEach(use);
      use(type.rest);
    } else if (type.kind === "union" || type.kind === "intersection") type.members.forEach(use);
    else if (type.kind === "json") use(type.content);
    else if (type.kind === "recursive") {
      recursive = true;
      use(type.target);
    }
  }
  return { uses, objects: objects.sort((a, b) => a.id - b.id), recursive };
}
