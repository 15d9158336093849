// Recognises an object nested in another of its own type, such as a comment among its `replies`.
import { MAX_REPEAT_DISTANCE, type Node } from "../model/node.js";
import { type Layout, sameNames } from "../names/layout.js";

/** A record being read, the field it was found under, and the records around it. */
export interface Frame {
  field: string;
  node: Node;
  layout: Layout;
  depth: number;
  parent: Frame | undefined;
}

const sameTagField = (a: Layout, b: Layout) => a.tag >= 0 && a.names[a.tag] === b.names[b.tag];

/** For two objects under the same field name. A leaf may lack some of a branch's keys. */
function alike(inner: Frame, outer: Frame): boolean {
  const { names } = inner.layout;
  const outerNames = new Set(outer.layout.names);
  const shared = names.filter((name) => outerNames.has(name)).length;
  if (shared === names.length) return shared * 2 >= outerNames.size;
  if (!names.includes(inner.field))
    return shared * 3 >= Math.max(names.length, outerNames.size) * 2;
  return (
    sameTagField(inner.layout, outer.layout) ||
    shared * 2 >= Math.min(names.length, outerNames.size)
  );
}

function repeatsParent({ field, layout }: Frame, parent: Frame): boolean {
  // One key in common is no likeness by itself: `{data: {data: […]}}`.
  if (layout.names.length > 1 && sameNames(layout.names, parent.layout.names)) return true;
  return (
    parent.parent !== undefined &&
    sameTagField(layout, parent.layout) &&
    layout.names.includes(field)
  );
}

/**
 * Whether the fields that lead from `outer` to `inner` also lead to `outer`. A likeness of the
 * two alone would take envelopes, such as the `edges` of different connections, for recursion.
 */
function repeatsPath(inner: Frame, outer: Frame): boolean {
  let a: Frame | undefined = inner;
  let b: Frame | undefined = outer;
  for (; a !== outer; a = a.parent, b = b.parent) {
    if (!a || !b || a.field !== b.field || !alike(a, b)) return false;
  }
  return true;
}

/** The enclosing record that an object is another one of, and its bit in `Node.repeats`. */
export function findRecursion(frame: Frame): { outer: Frame; bit: number } | undefined {
  let outer = frame.parent;
  if (outer && repeatsParent(frame, outer)) return { outer, bit: 1 };
  for (let out = 0; outer && out < MAX_REPEAT_DISTANCE; out++, outer = outer.parent) {
    if (outer.field === frame.field && repeatsPath(frame, outer)) return { outer, bit: 1 << out };
  }
  return undefined;
}
