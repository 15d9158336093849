import type { Field, ObjectType, Type } from "./type.js";
import type { TypeTable } from "./type-table.js";

/** An object written as `GroupA & GroupB & {fields}`. */
export interface Layout {
  readonly groups: (readonly Field[])[];
  fields: readonly Field[];
}

export function findFieldGroups(_table: TypeTable, _objects: ObjectType[]): Map<Type, Layout> {
  return new Map();
}
