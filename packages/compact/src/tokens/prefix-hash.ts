// scripts/generate-tables.mjs builds the table of prefixes with this same hash.
export const PREFIX_BITS = 20;
export const EMPTY_PREFIX = 0x2545f491;

export const extendPrefix = (hash: number, code: number): number =>
  Math.imul(hash ^ (hash >>> 15) ^ code, 0x9e3779b1);

export const prefixSlot = (hash: number): number => hash >>> (32 - PREFIX_BITS);

/** Marks a prefix as a whole token. */
export const endToken = (hash: number): number => extendPrefix(hash, 0x110000);
