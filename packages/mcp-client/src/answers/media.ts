import type { Block } from "../types.js";

const MAX_BLOCKS = 20;
/** In base64. Model APIs refuse larger images, and with them the whole conversation. */
const MAX_BLOCK_CHARACTERS = 5 * 1024 * 1024;
const BASE64 = /^[A-Za-z0-9+/]+={0,2}$/;
const MAX_DEPTH = 64;

/**
 * Takes images, sounds and binary resources out of a value, so that a model gets them as blocks
 * and never as base64 text. A note stands in the place of each. The value itself is not changed.
 */
export function liftMedia(root: unknown): { value: unknown; blocks: Block[] } {
  const blocks: Block[] = [];

  function visit(value: unknown, depth: number): unknown {
    if (typeof value !== "object" || value === null || depth > MAX_DEPTH) return value;
    const media = mediaOf(value as Record<string, unknown>);
    if (media) {
      const { block, mimeType, characters } = media;
      const fits = blocks.length < MAX_BLOCKS && characters <= MAX_BLOCK_CHARACTERS;
      const fate = fits
        ? { attached: blocks.push(block) }
        : { omitted: `the limit is ${MAX_BLOCKS} blocks of 5 MB` };
      const { data: _data, resource: _resource, ...rest } = value as Record<string, unknown>;
      return { ...rest, mimeType, ...fate };
    }
    const entries = Object.entries(value);
    let hasChanged = false;
    for (const entry of entries) {
      const child = visit(entry[1], depth + 1);
      hasChanged ||= child !== entry[1];
      entry[1] = child;
    }
    if (!hasChanged) return value;
    return Array.isArray(value) ? entries.map(([, child]) => child) : Object.fromEntries(entries);
  }

  return { value: visit(root, 0), blocks };
}

/** Only what a host will accept as a block: one bad block would lose it the whole answer. */
function mediaOf({ type, data, mimeType, resource }: Record<string, unknown>) {
  if ((type === "image" || type === "audio") && isBase64(data) && typeof mimeType === "string") {
    return { block: { type, data, mimeType }, mimeType, characters: data.length };
  }
  if (type !== "resource" || typeof resource !== "object" || resource === null) return undefined;
  const { uri, blob, mimeType: given } = resource as Record<string, unknown>;
  if (typeof uri !== "string" || !isBase64(blob)) return undefined;
  const inner = typeof given === "string" ? given : "application/octet-stream";
  return {
    block: { type, resource: { uri, blob, mimeType: inner } },
    mimeType: inner,
    characters: blob.length,
  };
}

function isBase64(data: unknown): data is string {
  return typeof data === "string" && data.length % 4 !== 1 && BASE64.test(data);
}
