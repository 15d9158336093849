// What happens when a script reaches for a server or a tool.
import type { CallExpression, Node } from "acorn";
import { resultOf } from "./data.js";
import { findTool, namesIn, serverLabel } from "./names.js";
import type { Pass } from "./pass.js";
import { promiseOf } from "./promises.js";
import type { Scope } from "./scope.js";
import { EXTERNAL, type Handle, loosen, type Missing, UNKNOWN, type Value } from "./values.js";
import { markAsArguments } from "./written.js";

export const SDK: Handle = { kind: "sdk", isFirm: true, label: "sdk" };

/** A call as it stands in the source. */
export interface Site {
  node: CallExpression;
  scope: Scope;
}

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
  return owner.isFirm ? missing : pass.derive([missing]);
}

/** Calling `undefined` throws at once, so no `.catch` on that call can help. */
export function useMissing(pass: Pass, missing: Missing): Value {
  pass.raise([pass.uses.addMissing(missing)]);
  return UNKNOWN;
}

export function callTool(pass: Pass, handle: Handle, site: Site | undefined): Value {
  const { server, tool, label } = handle;
  if (server === undefined || !tool) return UNKNOWN;
  const callee = { server, tool, label };
  const result = handle.isRaw ? UNKNOWN : resultOf(pass, callee);
  pass.uses.noteCall(callee);
  if (!site || !handle.isFirm) return promiseOf(result, []);
  const [args] = site.node.arguments;
  markAsArguments(pass, args, site.scope);
  const call = pass.uses.addCall(callee, args, site);
  return promiseOf(result, pass.isExcused ? [] : [call]);
}

/** `call_tool(server, tool, args)` reports failure by value, so nothing about it is fatal. */
export function callByName(pass: Pass, names: Value[], site: Site): Value {
  const { arguments: nodes } = site.node;
  let target: Value = SDK;
  for (const [index, name] of names.slice(0, 2).entries()) {
    if (target.kind !== "sdk" || name.kind !== "literal") break;
    target = sdkMember(pass, target, String(name.value), nodes[index] ?? site.node);
  }
  if (target.kind === "missing") pass.uses.addMissing(target);
  if (target.kind === "sdk" && target.tool && target.server !== undefined) {
    const { server, tool, label } = target;
    markAsArguments(pass, nodes[2], site.scope);
    pass.uses.addCall({ server, tool, label }, nodes[2], site);
  }
  return EXTERNAL;
}

/** Which server or tool a parameter holds can depend on the other parameters. `sdk` cannot. */
export const asParameter = (value: Value): Value => (value === SDK ? value : loosen(value));
