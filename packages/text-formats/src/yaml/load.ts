import { CORE_SCHEMA, defineScalarTag, intCoreTag, loadAll, mergeTag } from "js-yaml";
import { MAX_DEPTH } from "../text/errors.js";

/** Integers keep their digits where a number would lose some: 007, and 64-bit ids. */
const exactInteger = defineScalarTag<unknown>(intCoreTag.tagName, {
  ...intCoreTag,
  resolve(source, isExplicit, tagName) {
    if (/^[+-]?(?:0\d+|\d{300,})$/.test(source)) return source;
    const value = intCoreTag.resolve(source, isExplicit, tagName);
    return typeof value === "number" && !Number.isSafeInteger(value) ? source : value;
  },
});

export const SCHEMA = CORE_SCHEMA.withTags(exactInteger, mergeTag);

export function loadDocuments(yaml: string): unknown[] {
  return loadAll(yaml, { schema: SCHEMA, maxDepth: MAX_DEPTH + 2 });
}
