import type { GuestSetup } from "@x/sandbox";
import type { Bridge, Kernel } from "@x/sandbox/inside";
import { keepStandardGlobals } from "./globals.js";
import { ownStackTraces } from "./stack-traces.js";
import { wrapStringCompilers } from "./string-compilers.js";

const { parse } = JSON;
const { apply } = Reflect;
const NativeRangeError = RangeError;
const NativeSyntaxError = SyntaxError;

/** Functions of Deno's realm. Only strings and numbers may go through them. */
export interface Outside {
  send(text: string): void;
  receive(): number;
  payload(): string;
  platform(request: string): string;
}

export interface Guest {
  prepare(setup: GuestSetup): void;
  start(main: unknown): void;
  /** Starts a run whose code did not compile. */
  refuse(message: string): void;
  step(): string | undefined;
}

/** As arguments, these take 64 KB of stack: room for V8 to compile and run a function outside. */
const STACK_PROBE = new Array(8192).fill(0);

function cross<Result>(outside: (text: string) => Result, text: unknown = ""): Result {
  // A stack that runs out must do so here, and not halfway through a frame.
  apply(ignore, undefined, STACK_PROBE);
  try {
    return outside(typeof text === "string" ? text : "");
  } catch {
    // What was thrown belongs to Deno's realm, and its constructor would lead there.
    throw new NativeRangeError("The sandbox has no room left for this call");
  }
}

function ignore(): void {}

/** The first code to run in the script's context, and the only code that holds anything of Deno's. */
export default function createGlue(
  createKernel: (bridge: Bridge) => Kernel,
  visibleFiles: string[],
  { send, receive, payload, platform }: Outside,
): Guest {
  keepStandardGlobals();
  ownStackTraces([...visibleFiles]);
  wrapStringCompilers();
  const kernel = createKernel({
    send: (text) => cross(send, text),
    receive: () => cross(receive),
    payload: () => parse(cross(payload)),
    platform: (request) => parse(cross(platform, request)),
  });

  return {
    prepare: kernel.prepare,
    start: (main) => kernel.start(() => main),
    refuse: (message) =>
      kernel.start(() => {
        throw new NativeSyntaxError(message);
      }),
    step() {
      try {
        const ending = kernel.step();
        return ending === undefined || typeof ending === "string" ? ending : "";
      } catch {
        // The script broke the kernel. The host says so for an ending that it cannot read.
        return "";
      }
    },
  };
}
