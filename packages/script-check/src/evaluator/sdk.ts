// What happens when a script reaches for a server or a tool.
import type { Node } from "acorn";
import { findTool, namesIn, serverLabel } from "../names.js";
import { promiseOf } from "../values/operations.js";
import { resultOf } from "../values/tool-result.js";
import {
  type Callee,
  EXTERNAL,
  type Handle,
  type Missing,
  type Site,
  UNKNOWN,
  type Value,
} from "../values/value.js";
import type { Pass } from "./pass.js";

export const SDK: Handle = { kind: "sdk", isExact: true, label: "sdk" };

const isCallee = (value: Value): value is Handle & Callee => value.kind === "sdk" && !!value.tool;

export function sdkMember(pass: Pass, owner: Handle, name: string, node: Node): Value {
  if (owner.tool) return name === "raw" && !owner.isRaw ? { ...owner, isRaw: true } : EXTERNAL;
  if (owner.server === undefined) {
    const server = namesIn(pass.catalog).originalOf(name);
    if (server !== undefined) return { ...owner, server, label: serverLabel(pass.catalog, server) };
  } else {
    if (!pass.catalog.tools(owner.server)) return EXTERNAL;
    const callee = findTool(pass.catalog, owner.server, name);
    if (callee) return { ...owner, ...callee };
  }
  const missing: Missing = { kind: "missing", owner, name, node };
  return owner.isExact ? missing : pass.derive([missing]);
}

/** Calling `undefined` throws at once, so no `.catch` on that call can help. */
export function useMissing(pass: Pass, missing: Missing): Value {
  pass.raise([pass.sdkUses.addMissing(missing)]);
  return UNKNOWN;
}

export function callTool(pass: Pass, handle: Handle, site: Site | undefined): Value {
  if (!isCallee(handle)) return UNKNOWN;
  const result = handle.isRaw ? UNKNOWN : resultOf(handle, pass.catalog, pass.budget);
  pass.sdkUses.noteCall(handle);
  if (!site || !handle.isExact) return promiseOf(result);
  const call = pass.sdkUses.addCall(handle, site.node.arguments[0], site);
  return promiseOf(result, pass.toleratesFailure ? [] : [call]);
}

/** `call_tool(server, tool, args)` reports failure by value, so nothing about it is fatal. */
export function callByName(pass: Pass, names: Value[], site: Site): Value {
  const { arguments: nodes } = site.node;
  let target: Value = SDK;
  for (const [index, name] of names.slice(0, 2).entries()) {
    if (target.kind !== "sdk" || name.kind !== "literal") break;
    target = sdkMember(pass, target, String(name.value), nodes[index] ?? site.node);
  }
  if (target.kind === "missing") pass.sdkUses.addMissing(target);
  if (isCallee(target)) pass.sdkUses.addCall(target, nodes[2], site);
  return EXTERNAL;
}
