// Reading from and writing to values.
import type { AnyNode, Node } from "acorn";
import { staticKey } from "../syntax.js";
import {
  has,
  join,
  listOf,
  mapMembers,
  membersOf,
  overwritten,
  tupleOf,
  widen,
} from "../values/operations.js";
import { dataElement, dataField, dataValues, readerOf } from "../values/tool-result.js";
import {
  type Data,
  EXTERNAL,
  NOTHING,
  type OwnObject,
  type Scope,
  type Single,
  UNKNOWN,
  type Value,
} from "../values/value.js";
import { showName, step } from "../wording.js";
import type { Pass } from "./pass.js";
import { sdkMember, useMissing } from "./sdk.js";

/** A value of each kind, to ask which built-in members that kind has. */
const SAMPLES = { string: "", number: 0, boolean: false, array: [], object: {}, null: null };

const indexOf = (name: string) => (/^\d{1,9}$/.test(name) ? Number(name) : undefined);

/** `value` as the left side of `.` or `?.`. The latter tests for a missing name, so cannot fail. */
export function unlessMissing(pass: Pass, value: Value, isOptional: boolean): Value {
  return isOptional && value.kind === "missing" ? pass.derive([value]) : value;
}

/** `object.key` or `object[key]` */
export function readKey(
  pass: Pass,
  object: Value,
  key: AnyNode,
  isComputed: boolean,
  scope: Scope,
): Value {
  const name = staticKey(key, isComputed);
  if (name !== undefined) return readField(pass, object, name, key);
  const computed = pass.evaluate(key, scope);
  if (object.kind === "missing") return useMissing(pass, object);
  if (object.kind === "sdk" && computed.kind === "literal") {
    return readField(pass, widen(object), String(computed.value), key);
  }
  const field = anyField(pass, object);
  // An entry of a table of functions may be one that is never picked.
  return has(field, "function") ? join(field, EXTERNAL) : field;
}

/** `value[name]`. There is a warning only if no alternative of `value` has that field. */
export function readField(pass: Pass, value: Value, name: string, node: Node): Value {
  if (value.kind === "sdk") return sdkMember(pass, value, name, node);
  if (value.kind === "missing") return useMissing(pass, value);
  const lacking: Single[] = [];
  const findIn = (owner: Value): Value | undefined => {
    let found: Value | undefined;
    for (const member of membersOf(owner)) {
      let field = fieldOf(pass, member, name, node);
      if (member.kind === "object") field ??= findIn(member.base);
      if (field) found = found ? join(found, field) : field;
      else lacking.push(member);
    }
    return found;
  };
  const found = findIn(value);
  if (found) return found;
  if (pass.changes.fields.has(name)) return UNKNOWN;
  for (const member of lacking) {
    if (member.kind === "data") {
      return {
        kind: "absent",
        key: pass.warnings.add({ kind: "field", data: member, name, node }),
      };
    }
    if (member.kind === "promise")
      pass.warnings.unawaited(member, `${showName(name)} is read on`, node);
  }
  // An option that the script's own object leaves out is a feature flag that is off.
  return value.kind === "object" ? EXTERNAL : UNKNOWN;
}

function fieldOf(pass: Pass, value: Single, name: string, node: Node): Value | undefined {
  switch (value.kind) {
    case "data":
      return fieldOfData(pass, value, name, node);
    case "object":
      if (value.fields.has(name)) return value.fields.get(name);
      if (value.rest !== NOTHING) return join(value.rest, UNKNOWN);
      return name in Object.prototype ? UNKNOWN : undefined;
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

function fieldOfData(pass: Pass, data: Data, name: string, node: Node): Value | undefined {
  if (pass.changes.fields.has(name)) return UNKNOWN;
  const index = indexOf(name);
  const holdsList = readerOf(data) && data.shape.contents.every(({ family }) => family === "array");
  if (holdsList && (index !== undefined || name === "length"))
    pass.warnings.add({ kind: "measured", data, node });
  else if (holdsList && name in String.prototype)
    pass.warnings.dismissed.add(`${data.path} measured`);
  if (index !== undefined && data.families.includes("string")) return UNKNOWN;
  if (index !== undefined && data.families.includes("array")) return dataElement(data, index);
  if (data.families.some((family) => name in Object(SAMPLES[family]))) return UNKNOWN;
  const field = dataField(data, name);
  if (field) pass.warnings.confirmed.add(data.path + step(name));
  return field;
}

/** `value[key]` for a key that is not known, or any of `Object.values(value)`. */
export function anyField(pass: Pass, value: Value): Value {
  return mapMembers(value, (member) => {
    switch (member.kind) {
      case "data":
        if (member.families.length > 1) return UNKNOWN;
        return dataElement(member) ?? dataValues(member) ?? UNKNOWN;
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

/** What iterating over `value` gives. With `node`, warns of a value that is no list. */
export function elementOf(pass: Pass, value: Value, node?: Node): Value {
  if (node && value.kind === "promise") pass.warnings.unawaited(value, "This iterates over", node);
  if (node && value.kind === "data" && !value.families.includes("array")) {
    const isText = value.families.includes("string") && !readerOf(value);
    const { callee } = value.source;
    if (!isText) pass.warnings.add({ kind: "iterated", data: value, node });
    else if (callee) pass.catalog.onTextIterated?.(callee.server, callee.tool.name);
  }
  return mapMembers(value, (member) => {
    if (member.kind === "list") return member.element;
    if (member.kind === "map") return tupleOf([UNKNOWN, member.element]);
    if (member.kind === "data") return dataElement(member) ?? UNKNOWN;
    return member === NOTHING ? NOTHING : pass.derive([member]);
  });
}

export function addElement(pass: Pass, target: Value, element: Value): void {
  for (const member of membersOf(target)) {
    if (member.kind === "data") pass.warnings.dismissed.add(`${member.path}[]`);
    if (member.kind === "list" || member.kind === "map")
      member.element = join(member.element, pass.guarded(element));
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
    else if (member.kind === "data") pass.warnings.dismissed.add(member.path);
  }
}

export function spreadInto(pass: Pass, target: OwnObject, source: Value, node: Node): Value {
  if (source.kind === "promise") pass.warnings.unawaited(source, "This spreads", node);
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
  return target;
}

export const entriesOf = (value: Value): Value => listOf(tupleOf([UNKNOWN, value]));

/** The script looks at the type of `value` itself, so it is ready for more than one. */
export function noteTypeTest(pass: Pass, value: Value): void {
  for (const member of membersOf(value)) {
    if (member.kind === "data") pass.warnings.examined.add(member.path);
    if (member.kind === "absent") pass.warnings.tested.add(member.key);
  }
}

/** `key in value`, after which the script knows whether that field is there. */
export function noteKeyTest(pass: Pass, value: Value, key: Value): void {
  if (key.kind !== "literal") return;
  for (const member of membersOf(value)) {
    if (member.kind === "data") pass.warnings.dismissed.add(member.path + step(String(key.value)));
  }
}

export function compare(pass: Pass, value: Value, other: Value, node: Node): void {
  if (value.kind !== "data" || other.kind !== "literal" || typeof other.value !== "string") return;
  pass.budget.spend(1 + (value.shape.values.length >> 2));
  pass.warnings.compare(value, other.value, node);
}
