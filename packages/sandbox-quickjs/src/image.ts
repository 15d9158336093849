import type { Instance } from "./instance.js";

/** Fixed by the build: static data, then this much stack, then the heap. */
const STACK_BYTES = 5 * 1024 * 1024;
const STACK_PROBE = Buffer.alloc(16 * 1024);

/** Where things are in linear memory. The same for every instance. */
export interface Layout {
  heapStart: number;
  /** Of the word that holds the end of the heap. */
  heapEndAddress: number;
}

/** Must come before any other allocation. */
export function findLayout(instance: Instance): Layout {
  const size = 16 * 1024;
  const first = instance.allocate(size);
  const before = Buffer.from(instance.bytes.subarray(0, first - STACK_BYTES));
  const second = instance.allocate(size);
  instance.free(first);
  instance.free(second);

  // The allocator's end is the one static word that moved up to just beyond the second block.
  let best = { address: 0, value: second + size };
  for (let address = 0; address + 4 <= before.length; address += 4) {
    const value = instance.bytes.readUInt32LE(address);
    const hasMoved = value !== before.readUInt32LE(address);
    if (hasMoved && value > best.value && value < second + 8 * size) best = { address, value };
  }
  if (best.address === 0) throw new Error("This build of QuickJS has an unknown memory layout");
  return { heapStart: first & ~15, heapEndAddress: best.address };
}

/** The whole state of QuickJS at a moment when none of its code is running: static data, then the heap. */
export interface ImageData {
  bytes: Uint8Array<ArrayBuffer>;
  heapEnd: number;
}

export function heapEndOf({ bytes }: Instance, layout: Layout): number {
  return bytes.readUInt32LE(layout.heapEndAddress);
}

export function captureImage(instance: Instance, layout: Layout): ImageData {
  const { heapStart } = layout;
  const heapEnd = heapEndOf(instance, layout);
  const staticBytes = heapStart - STACK_BYTES;
  const bytes = Buffer.allocUnsafeSlow(staticBytes + heapEnd - heapStart);
  instance.bytes.copy(bytes, 0, 0, staticBytes);
  instance.bytes.copy(bytes, staticBytes, heapStart, heapEnd);
  return { bytes, heapEnd };
}

/** Also wipes what the last run left above the image and on the stack. */
export function restoreImage(instance: Instance, layout: Layout, image: ImageData): void {
  const { bytes } = instance;
  const { heapStart } = layout;
  const staticBytes = heapStart - STACK_BYTES;
  const usedEnd = heapEndOf(instance, layout);
  if (usedEnd > image.heapEnd) bytes.fill(0, image.heapEnd, Math.min(usedEnd, bytes.length));

  let stackEnd = heapStart;
  const probe = STACK_PROBE.length;
  while (
    stackEnd - probe > staticBytes &&
    STACK_PROBE.compare(bytes, stackEnd - probe, stackEnd) !== 0
  )
    stackEnd -= probe;
  bytes.fill(0, stackEnd, heapStart);

  bytes.set(image.bytes.subarray(0, staticBytes), 0);
  bytes.set(image.bytes.subarray(staticBytes), heapStart);
}
