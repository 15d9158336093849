// Reading from and writing to values.
import type { Node } from "acorn";
import { dataElement, dataField, dataValues } from "./data.js";
import type { Pass } from "./pass.js";
import { sdkMember, useMissing } from "./sdk.js";
import { ARRAY, BOOLEAN, NUMBER, OBJECT, STRING } from "./shape.js";
import {
  type Data,
  EXTERNAL,
  join,
  listOf,
  mapMembers,
  membersOf,
  NOTHING,
  type OwnObject,
  overwritten,
  type Single,
  tupleOf,
  UNKNOWN,
  type Value,
} from "./values.js";
import { showName, step } from "./wording.js";

const PROTOTYPES: [number, object][] = [
  [OBJECT, Object.prototype],
  [ARRAY, Array.prototype],
  [STRING, String.prototype],
  [NUMBER, Number.prototype],
  [BOOLEAN, Boolean.prototype],
];

const indexOf = (name: string) => (/^\d{1,9}$/.test(name) ? Number(name) : undefined);

/** `value[name]`. It is doubted only when no alternative has it. */
export function readField(pass: Pass, value: Value, name: string, node: Node): Value {
  if (value.kind === "sdk") return sdkMember(pass, value, name, node);
  if (value.kind === "missing") return useMissing(pass, value);
  const lacking: Single[] = [];
  const found = findField(pass, value, name, node, lacking);
  if (found) return found;
  if (pass.changes.fields.has(name)) return UNKNOWN;
  for (const member of lacking) {
    if (member.kind === "data") {
      return { kind: "absent", key: pass.doubts.add({ kind: "field", data: member, name, node }) };
    }
    if (member.kind === "promise")
      pass.doubts.unawaited(member, `${showName(name)} is read on`, node);
  }
  // An option that the script's own object leaves out is a switch that is off.
  return value.kind === "object" ? EXTERNAL : UNKNOWN;
}

function findField(
  pass: Pass,
  value: Value,
  name: string,
  node: Node,
  lacking: Single[],
): Value | undefined {
  let found: Value | undefined;
  for (const member of membersOf(value)) {
    const field = fieldOf(pass, member, name, node, lacking);
    if (field) found = found ? join(found, field) : field;
    else lacking.push(member);
  }
  return found;
}

function fieldOf(
  pass: Pass,
  value: Single,
  name: string,
  node: Node,
  lacking: Single[],
): Value | undefined {
  switch (value.kind) {
    case "data":
      return fieldOfData(pass, value, name);
    case "object":
      if (value.fields.has(name)) return value.fields.get(name);
      if (value.rest !== NOTHING) return join(value.rest, UNKNOWN);
      return name in Object.prototype ? UNKNOWN : findField(pass, value.base, name, node, lacking);
    case "list": {
      const index = indexOf(name);
      if (index !== undefined) return value.items?.[index] ?? value.element;
      return name in Array.prototype ? pass.derive([value.element]) : undefined;
    }
    case "promise":
      return name in Promise.prototype ? UNKNOWN : undefined;
    case "literal":
      return name in Object(value.value) ? EXTERNAL : undefined;
    case "nothing":
      return undefined;
    case "global":
      return { kind: "global", name: `${value.name}.${name}`.slice(0, 40) };
    case "sdk":
      return sdkMember(pass, value, name, node);
    case "absent":
    case "external":
      return value;
    default:
      return UNKNOWN;
  }
}

function fieldOfData(pass: Pass, data: Data, name: string): Value | undefined {
  if (pass.changes.fields.has(name)) return UNKNOWN;
  const index = indexOf(name);
  if (index !== undefined && data.types & STRING) return UNKNOWN;
  if (index !== undefined && data.types & ARRAY) return dataElement(pass, data, index);
  if (PROTOTYPES.some(([type, prototype]) => data.types & type && name in prototype))
    return UNKNOWN;
  const field = dataField(pass, data, name);
  if (field) pass.doubts.confirmed.add(data.path + step(name));
  return field;
}

/** `value[key]` for a key that is not known, or any of `Object.values(value)`. */
export function anyField(pass: Pass, value: Value): Value {
  return mapMembers(value, (member) => {
    switch (member.kind) {
      case "data":
        if (member.types === ARRAY) return dataElement(pass, member) ?? UNKNOWN;
        return (member.types === OBJECT && dataValues(pass, member)) || UNKNOWN;
      case "object": {
        pass.budget.spend(member.fields.size);
        const inherited = member.base === NOTHING ? NOTHING : UNKNOWN;
        return [...member.fields.values(), member.rest].reduce(join, inherited);
      }
      case "list":
        return member.element;
      case "nothing":
        return NOTHING;
      default:
        return pass.inspect([member]);
    }
  });
}

/** What iterating over `value` gives. With `node`, a value that is no list is doubted. */
export function elementOf(pass: Pass, value: Value, node?: Node): Value {
  if (node && value.kind === "promise") pass.doubts.unawaited(value, "This iterates over", node);
  if (node && value.kind === "data" && !(value.types & ARRAY)) {
    const isText = value.types & STRING && !value.shapes.some(({ content }) => content);
    if (!isText) pass.doubts.add({ kind: "iterated", data: value, node });
  }
  return mapMembers(value, (member) => {
    if (member.kind === "list") return member.element;
    if (member.kind === "map") return tupleOf([UNKNOWN, member.element]);
    if (member.kind === "data") return dataElement(pass, member) ?? UNKNOWN;
    return member === NOTHING ? NOTHING : pass.derive([member]);
  });
}

export function addElement(pass: Pass, target: Value, element: Value): void {
  for (const member of membersOf(target)) {
    if (member.kind === "data") pass.doubts.dismissed.add(`${member.path}[]`);
    if (member.kind === "list" || member.kind === "map")
      member.element = join(member.element, pass.chosen(element));
    if (member.kind === "list") member.items = undefined;
  }
}

export function writeField(
  pass: Pass,
  target: Value,
  name: string | undefined,
  value: Value,
): void {
  if (name === undefined || indexOf(name) !== undefined) addElement(pass, target, value);
  for (const member of membersOf(target)) {
    if (member.kind === "object") {
      if (name === undefined) member.rest = join(member.rest, value);
      else member.fields.set(name, overwritten(member.fields.get(name) ?? NOTHING, value));
    }
    if (member === NOTHING || (member.kind === "object" && member.base === NOTHING)) continue;
    if (name !== undefined) pass.changes.fields.add(name);
    else if (member.kind === "data") pass.doubts.dismissed.add(member.path);
  }
}

export function spreadInto(pass: Pass, target: OwnObject, source: Value, node: Node): void {
  if (source.kind === "promise") pass.doubts.unawaited(source, "This spreads", node);
  for (const member of membersOf(source)) {
    if (member.kind === "object") {
      pass.budget.spend(member.fields.size);
      for (const [name, value] of member.fields) {
        target.fields.set(name, join(target.fields.get(name) ?? NOTHING, value));
      }
      target.rest = join(target.rest, member.rest);
    }
    const base = member.kind === "object" ? member.base : member;
    if (base === NOTHING) continue;
    const derived = pass.inspect([base]);
    pass.budget.spend(target.fields.size);
    for (const [name, value] of target.fields) {
      if (member.kind !== "object" || !member.fields.has(name)) {
        target.fields.set(name, join(value, derived));
      }
    }
    const isData = membersOf(base).every(({ kind }) => kind === "data");
    target.base = join(target.base, isData ? base : derived);
  }
}

export const entriesOf = (value: Value): Value => listOf(tupleOf([UNKNOWN, value]));

/** The script looks at the type of `value` itself, so it is ready for more than one. */
export function examine(pass: Pass, value: Value): void {
  for (const member of membersOf(value)) {
    if (member.kind === "data") pass.doubts.examined.add(member.path);
    if (member.kind === "absent") pass.doubts.tested.add(member.key);
  }
}

/** `key in value`, after which the script knows whether that field is there. */
export function askFor(pass: Pass, value: Value, key: Value): void {
  if (key.kind !== "literal") return;
  for (const member of membersOf(value)) {
    if (member.kind === "data") pass.doubts.dismissed.add(member.path + step(String(key.value)));
  }
}

export function compare(pass: Pass, value: Value, other: Value, node: Node): void {
  if (value.kind !== "data" || other.kind !== "literal" || typeof other.value !== "string") return;
  for (const { values } of value.shapes) pass.budget.spend(1 + ((values?.length ?? 0) >> 2));
  pass.doubts.compare(value, other.value, node);
}
