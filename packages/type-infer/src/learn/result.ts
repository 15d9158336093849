// Learns from one result of a tool, with what its caller knows beyond the value.
import { ANY, childrenOf, Node, type Reader, SETTLED, SPREAD } from "../model/node.js";
import { isObject } from "../names/layout.js";
import { kindsOf } from "../schema/variants.js";
import { observe } from "./observe.js";
import { findVarying, openPlaces, type Question } from "./varying.js";

export interface ResultContext {
  /** The call's arguments. With them, a part of the result that follows them is left open. */
  args?: unknown;
  /** The value is a list whose elements were sent one by one, so one would come bare. */
  isSpread?: boolean | undefined;
  /** The type is wanted for the results at hand only, so no field is guessed to be optional. */
  isExact?: boolean | undefined;
  /** What the value holds, if it is a text or an object with a text as its only field. */
  content?: { reader: Reader; value: unknown; isSpread?: boolean | undefined } | undefined;
}

interface Outcome {
  changes: number;
  varies: boolean;
}

export function learnResult(
  root: Node,
  value: unknown,
  context: ResultContext,
  question?: Question,
): Outcome {
  const outcome = learnAt(root, value, context.isSpread, question);
  const { content } = context;
  const text = content && textNodeOf(root, value);
  if (!text) return outcome;

  text.held ??= new Map();
  const held = text.held.get(content.reader) ?? new Node();
  text.held.set(content.reader, held);
  const before = kindsOf(held);
  const inner = learnAt(held, content.value, content.isSpread, question);
  // A tool that runs code or reads a URL can give a number now and a list next.
  const hasNewKind = before !== 0 && kindsOf(held) !== before && !(held.flags & SPREAD);
  if (hasNewKind && question && !question.isRepeated)
    openPlaces(held, [{ path: [], isAnything: true }]);
  return {
    changes: outcome.changes + inner.changes,
    varies: inner.varies || (held.flags & ANY) !== 0,
  };
}

function learnAt(node: Node, value: unknown, isSpread = false, question?: Question): Outcome {
  const isList = isSpread || (node.flags & SPREAD) !== 0;
  const whole = isList && isObject(value) ? [value] : value;
  const places = question ? findVarying([node], whole, question) : [];
  let changes = observe(node, [whole]) + openPlaces(node, places);
  if (isSpread && !(node.flags & (SPREAD | ANY))) {
    node.flags |= SPREAD;
    changes++;
  }
  return { changes, varies: places.length > 0 };
}

function textNodeOf(root: Node, value: unknown): Node | undefined {
  const [name = ""] = isObject(value) ? Object.keys(value) : [];
  const node = isObject(value) ? root.variants?.get("")?.fields.get(name)?.node : root;
  return node?.text ? node : undefined;
}

/** Takes what has been seen for all that there is. */
export function settle(node: Node): void {
  if (node.variants) node.flags |= SETTLED;
  for (const child of childrenOf(node)) settle(child);
}
