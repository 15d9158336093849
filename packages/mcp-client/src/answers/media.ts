import type { Block } from "../types.js";
import { inspectImage } from "./images.js";

const MAX_BLOCKS = 20;
/** In base64. Model APIs refuse larger images, and with them the whole conversation. */
const MAX_BLOCK_CHARACTERS = 5 * 1024 * 1024;
const BASE64 = /^[A-Za-z0-9+/]+={0,2}$/;
const MAX_DEPTH = 64;

interface Media {
  base64: string;
  /** As it was labelled. */
  mimeType: string;
  /** Hosts pass it on as an image. They do that with a resource too, by its label. */
  isImage: boolean;
  toBlock(mimeType: string): Block;
}

/**
 * Takes images, sounds and binary resources out of a value, so that a model gets them as blocks
 * and never as base64 text. A note stands in the place of each. The value itself is not changed.
 */
export function liftMedia(root: unknown): { value: unknown; blocks: Block[] } {
  const blocks: Block[] = [];

  function attach({ base64, mimeType, isImage, toBlock }: Media) {
    if (blocks.length >= MAX_BLOCKS || base64.length > MAX_BLOCK_CHARACTERS)
      return { omitted: `the limit is ${MAX_BLOCKS} blocks of 5 MB` };
    const real = isImage ? inspectImage(base64) : { mimeType };
    if ("fault" in real) return { omitted: real.fault };
    return { ...real, attached: blocks.push(toBlock(real.mimeType)) };
  }

  function visit(value: unknown, depth: number): unknown {
    if (typeof value !== "object" || value === null || depth > MAX_DEPTH) return value;
    const media = mediaOf(value as Record<string, unknown>);
    if (media) {
      const { data: _data, resource: _resource, ...rest } = value as Record<string, unknown>;
      return { ...rest, mimeType: media.mimeType, ...attach(media) };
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
function mediaOf({ type, data, mimeType, resource }: Record<string, unknown>): Media | undefined {
  if ((type === "image" || type === "audio") && isBase64(data) && typeof mimeType === "string") {
    return {
      base64: data,
      mimeType,
      isImage: type === "image",
      toBlock: (real) => ({ type, data: padded(data), mimeType: real }),
    };
  }
  if (type !== "resource" || typeof resource !== "object" || resource === null) return undefined;
  const { uri, blob, mimeType: given } = resource as Record<string, unknown>;
  if (typeof uri !== "string" || !isBase64(blob)) return undefined;
  const inner = typeof given === "string" ? given : "application/octet-stream";
  return {
    base64: blob,
    mimeType: inner,
    isImage: /^image\//i.test(inner),
    toBlock: (real) => ({ type, resource: { uri, blob: padded(blob), mimeType: real } }),
  };
}

/** Some servers leave out the padding, and strict decoders insist on it. */
function padded(base64: string): string {
  return base64.padEnd(4 * Math.ceil(base64.length / 4), "=");
}

function isBase64(data: unknown): data is string {
  return typeof data === "string" && data.length % 4 !== 1 && BASE64.test(data);
}
