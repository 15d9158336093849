import { encodeJson, SerializationError } from "../encode-json.js";
import {
  type Bridge,
  type GuestErrorCode,
  type Kernel,
  MAX_MESSAGE_CHARACTERS,
} from "../protocol.js";
import { createCalls } from "./calls.js";
import { createConsole, describe } from "./console.js";
import { defineBuiltIns } from "./define-built-ins.js";
import { installStandardGlobals } from "./globals/install.js";
import { noticeAsyncForEach, noticeRaces } from "./loose-promises.js";
import { createTimers, timerGlobals } from "./timers.js";

const { stringify } = JSON;
const NativePromise = Promise;

/** How long a script that has returned waits for the next reply to a call it did not await. */
const UNAWAITED_GRACE_MS = 2000;
const MAX_LATE_ERRORS = 10;
const ABANDONED = "work was still under way, and was stopped";
const STALLED = "The script waits for a promise that nothing can settle";

/** The event loop of one run: the part of every back end that lives inside the sandbox. */
export default function createKernel(bridge: Bridge): Kernel {
  let ending: string | undefined;
  let returned: { value: unknown } | undefined;
  let hasRaced = false;
  let graceTimer: number | undefined;
  let isInGrace = true;
  let argumentsFor: (data: unknown) => unknown[] = () => [];
  let unawaited = 0;
  const lateErrors = new Set<string>();
  const known = new Map<unknown, unknown>();

  const timers = createTimers(bridge);
  const calls = createCalls(bridge, {
    onWake: timers.onWake,
    onFailure(error) {
      if (returned) noteLate(error);
    },
  });

  function noteLate(thrown: unknown): void {
    const text = calls.failedCall(thrown) ? (thrown as Error).message : describe(thrown);
    if (lateErrors.size < MAX_LATE_ERRORS) lateErrors.add(clip(text));
  }

  /** No engine tells us of unhandled rejections, so the promises that scripts tend to drop come here. */
  function watch(value: unknown): void {
    if (!(value instanceof NativePromise)) return;
    unawaited++;
    value.catch(noteLate).then(() => unawaited--);
  }

  function fail(code: GuestErrorCode, message: string, thrown?: unknown): void {
    const fields = `"${code}",${stringify(clip(message))},${stringify(stackOf(thrown))}`;
    ending ??= `["error",${fields},${calls.failedCall(thrown)}]`;
  }

  function failWith(thrown: unknown): void {
    const text = describe(thrown);
    if (thrown instanceof SerializationError) fail("SERIALIZATION_ERROR", thrown.message, thrown);
    else fail("RUNTIME_ERROR", thrown instanceof Error ? text : `Uncaught ${text}`, thrown);
  }

  /** Ends the run with `value`, or goes back to waiting if there are promises inside it. */
  function finish(value: unknown): void {
    const promises: Promise<unknown>[] = [];
    let json: string | undefined;
    try {
      json = encodeJson(value, "result", { known, onPromise: (found) => promises.push(found) });
    } catch (error) {
      const reason = error instanceof SerializationError ? error.message : describe(error);
      fail("SERIALIZATION_ERROR", `result must be JSON-serializable: ${reason}`, error);
      return;
    }
    if (promises.length === 0) {
      if (unawaited > 0 && calls.pending() === 0) lateErrors.add(ABANDONED);
      const late = [...lateErrors].map((message) => stringify(message)).join();
      ending ??= `["value",[${late}]${json === undefined ? "" : `,${json}`}]`;
      return;
    }
    returned = undefined;
    const settling = promises.map(async (promise) => known.set(promise, await promise));
    Promise.all(settling).then(() => {
      returned = { value };
    }, failWith);
  }

  /** A write that was not awaited should still happen; the losers of a race need not. */
  function waitsForUnawaitedWork(): boolean {
    const isSleeping = timers.pending() > (graceTimer === undefined ? 0 : 1);
    const isCalling = calls.pending() > 0;
    const hasWork = unawaited > 0 ? isCalling || isSleeping : isCalling && !hasRaced;
    if (!hasWork || !isInGrace) return false;
    graceTimer ??= timers.set(() => {
      isInGrace = false;
    }, UNAWAITED_GRACE_MS);
    return true;
  }

  function waitForHost(): void {
    timers.requestWake();
    if (calls.receive(true) && graceTimer !== undefined) {
      timers.clear(graceTimer);
      graceTimer = undefined;
    }
  }

  noticeRaces(() => {
    hasRaced = true;
  });
  noticeAsyncForEach(watch);
  defineBuiltIns(globalThis, { console: createConsole(bridge), ...timerGlobals(timers, failWith) });
  installStandardGlobals(bridge);

  return {
    prepare(setup) {
      argumentsFor = setup({ call: calls.call, callBlocking: calls.callBlocking, watch });
    },
    start(compile) {
      let main: (...args: unknown[]) => unknown;
      try {
        main = compile() as typeof main;
      } catch (error) {
        fail("SYNTAX_ERROR", describe(error), error);
        return;
      }
      (async () => {
        try {
          // Awaiting first leaves no frame of the back end below the script's own.
          const args = await argumentsFor(bridge.payload());
          returned = { value: await main(...args) };
        } catch (error) {
          failWith(error);
        }
      })();
    },
    step() {
      if (ending !== undefined) return ending;
      if (returned && !waitsForUnawaitedWork()) finish(returned.value);
      else if (timers.runDue()) return ending;
      else if (calls.pending() > 0 || timers.pending() > 0) waitForHost();
      else fail("RUNTIME_ERROR", STALLED);
      return ending;
    },
  };
}

function clip(text: string): string {
  return text.length > MAX_MESSAGE_CHARACTERS ? `${text.slice(0, MAX_MESSAGE_CHARACTERS)}…` : text;
}

function stackOf(thrown: unknown): string {
  try {
    if (!(thrown instanceof Error)) return "";
    // V8 puts the name and the message, which can be long, before the frames.
    const stack = `${thrown.stack}`;
    return (stack.startsWith("    at ") ? stack : stack.replace(thrown.message, "")).slice(0, 4000);
  } catch {
    return "";
  }
}
