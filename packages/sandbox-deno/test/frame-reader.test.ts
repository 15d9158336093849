import fc from "fast-check";
import { expect, test } from "vitest";
import { createFrameReader } from "../src/frame-reader.js";
import { encodeHeader } from "../src/wire.js";

test("frames come out as they went in, however the stream is cut", () => {
  const frame = fc.tuple(fc.nat(255), fc.string({ unit: "binary", maxLength: 300, size: "max" }));
  const cuts = fc.array(fc.integer({ min: 1, max: 400 }), { minLength: 1 });
  fc.assert(
    fc.property(fc.array(frame), cuts, (frames, sizes) => {
      const stream = Buffer.concat(
        frames.flatMap(([kind, text]) => [
          encodeHeader(kind, Buffer.byteLength(text)),
          Buffer.from(text),
        ]),
      );
      const seen = [];
      const read = createFrameReader((kind, text) => seen.push([kind, text]));
      for (let at = 0, i = 0; at < stream.length; at += sizes[i++ % sizes.length]) {
        read(stream.subarray(at, at + sizes[i % sizes.length]));
      }
      expect(seen).toEqual(frames);
    }),
    { seed: 1 },
  );
});
