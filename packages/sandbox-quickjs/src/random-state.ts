import { randomFillSync } from "node:crypto";

const CONTEXT_BYTES = 1024;
const SEED_BYTES = 8;

/** Finds the state of `Math.random` in a context: the word that takes one xorshift step in `draw`. */
export function findRandomState(bytes: Buffer, context: number, draw: () => void): number {
  const before = Buffer.from(bytes.subarray(context, context + CONTEXT_BYTES));
  draw();
  for (let offset = 0; offset < CONTEXT_BYTES; offset += SEED_BYTES) {
    let state = before.readBigUInt64LE(offset);
    state ^= state >> 12n;
    state ^= BigInt.asUintN(64, state << 25n);
    state ^= state >> 27n;
    if (state !== 0n && state === bytes.readBigUInt64LE(context + offset)) return context + offset;
  }
  throw new Error("This build of QuickJS has an unknown random generator");
}

/** Without this, every run would draw the image's numbers again. */
export function reseed(bytes: Buffer, address: number): void {
  randomFillSync(bytes, address, SEED_BYTES);
}
