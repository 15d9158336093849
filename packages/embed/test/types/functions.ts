// Compiled and never run.
import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { type } from "arktype";
import * as v from "valibot";
import { expectTypeOf } from "vitest";
import { z } from "zod";
import { connectionFromFunctions, type FunctionTool } from "../../src/index.js";

const input = z.object({ count: z.string().transform(Number), tone: z.string().default("kind") });
const output = z.object({ at: z.date(), state: z.enum(["sent", "queued"]) });
const apart: FunctionTool<typeof input> = { description: "", input, execute: ({ count }) => count };

connectionFromFunctions({
  apart,
  zod: {
    description: "",
    input,
    output,
    async execute(args, { signal }) {
      expectTypeOf(args).toEqualTypeOf<{ count: number; tone: string }>();
      expectTypeOf(signal).toEqualTypeOf<AbortSignal>();
      return { at: new Date(), state: "sent" };
    },
  },
  withoutArguments: {
    description: "",
    input: z.object({}),
    output: z.array(z.tuple([z.literal("a"), z.literal(true)])),
    execute: () => [["a", true]],
  },
  literal: {
    description: "",
    input,
    output: z.enum(["a", "b"]),
    execute: ({ count }) => (count ? "a" : "b"),
  },
  nothing: { description: "", input, async execute() {} },
  valibot: {
    description: "",
    input: toStandardJsonSchema(v.object({ id: v.number() })),
    execute: (args) => expectTypeOf(args).toEqualTypeOf<{ id: number }>(),
  },
  arktype: {
    description: "",
    input: type({ n: "string.numeric.parse" }),
    execute: (args) => expectTypeOf(args).toEqualTypeOf<{ n: number }>(),
  },
});

connectionFromFunctions({
  // @ts-expect-error The result must fit the output schema.
  wrong: { description: "", input, output, execute: ({ count }) => count },
});

connectionFromFunctions({
  // @ts-expect-error The input has no such key.
  wrong: { description: "", input, execute: ({ missing }) => missing },
});

connectionFromFunctions({
  right: { description: "", input, output, execute: (_) => ({ at: new Date(), state: "sent" }) },
});
