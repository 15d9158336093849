import type { Layout } from "./field-groups.js";
import { indexType } from "./syntax.js";
import type { Field, ObjectType, Type } from "./type.js";
import type { TypeTable } from "./type-table.js";

/** Counts, by id, the places that each type stands in if every distinct type is written once. */
export function countUses(table: TypeTable, roots: readonly Type[], layouts: Map<Type, Layout>) {
  // Each object can add one type, that of its index signature.
  const uses = new Uint32Array(table.size * 2);
  const objects: ObjectType[] = [];
  const groups = new Set<readonly Field[]>();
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
  for (let i = 0; i < pending.length; i++) {
    const type = pending[i] as Type;
    if (type.kind === "noted") use(type.type);
    else if (type.kind === "object") {
      objects.push(type);
      const layout = layouts.get(type);
      (layout ?? type).fields.forEach(useField);
      for (const group of layout?.groups ?? []) {
        if (!groups.has(group)) group.forEach(useField);
        groups.add(group);
      }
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
  return { uses, objects, recursive };
}
