import { setMaxListeners } from "node:events";
import type { Engine, EngineEvent } from "../engine.js";
import { MAX_CALLS_IN_FLIGHT, WAKE_ID } from "../protocol.js";
import type {
  CallContext,
  CallError,
  CallReply,
  Ending,
  SandboxJob,
  SandboxOutcome,
} from "../sandbox.js";
import { amountOf, type Received } from "./allowance.js";
import { EngineLink } from "./engine-link.js";
import type { Tenant } from "./engine-pool.js";
import { withinLogBudget } from "./log-budget.js";
import { failure, readEnding, readFields, TAMPERED } from "./read-guest.js";
import { WallClock } from "./wall-clock.js";

const NO_SETUP = "() => (data) => [data]";
const MIN_CHECK_INTERVAL_MS = 5;
const MAX_TIMER_MS = 2 ** 31 - 1;

interface RunListener {
  /** The run was suspended, and now needs an engine again. */
  onWake(): void;
  onEnd(outcome: SandboxOutcome): void;
}

/** One job from the queue to its end. Every limit is judged here, from the host's own state. */
export class SupervisedRun implements CallContext, Tenant {
  readonly #job: SandboxJob;
  readonly #listener: RunListener;
  readonly #link = new EngineLink();
  readonly #clock: WallClock;
  readonly #received: Received;
  readonly #callErrors = new Map<unknown, CallError>();
  readonly #fallbacks = new Map<number, () => string>();
  readonly #log: ((level: unknown, text: unknown) => void) | undefined;
  #abort: AbortController | undefined;
  /** Also what keeps the process alive while the script runs. */
  #checkTimer: NodeJS.Timeout | undefined;
  #wakeTimer: NodeJS.Timeout | undefined;
  /** Set while the run waits for an engine, which is no time of its own. */
  #leaveQueue: (() => void) | undefined;
  #callsInFlight = 0;
  #pauses = 0;
  #isOver = false;

  constructor(job: SandboxJob, listener: RunListener) {
    const { code, setup = NO_SETUP, data: json = "null", elapsedMs = 0 } = job;
    this.#job = job;
    this.#listener = listener;
    this.#clock = new WallClock(elapsedMs);
    this.#leaveQueue = this.#clock.pause();
    this.#log = job.onLog && withinLogBudget(job.onLog);
    this.#received = { bytes: json.length + code.length, calls: 0 };
    this.#link.post({ type: "run", code, setup, json, memoryBytes: this.#memoryAllowance() });
  }

  attach(engine: Engine): void {
    this.#leaveQueue?.();
    this.#leaveQueue = undefined;
    this.#link.attach(engine);
    if (this.#checkTimer) return;
    const { timeoutMs, cpuMs } = this.#job.limits;
    this.#checkAfter(
      Math.min(timeoutMs - this.#clock.elapsedMs(), amountOf(cpuMs, this.#received)),
    );
  }

  /** It has a call or a timer outstanding, and so is probably not using its engine. */
  get isWaiting(): boolean {
    return this.#callsInFlight > 0 || this.#wakeTimer !== undefined;
  }

  get canSuspend(): boolean {
    return this.#link.canSuspend;
  }

  cpuOnEngineMs(): number {
    return this.#link.cpuOnEngineMs();
  }

  suspend(): boolean {
    return this.#link.suspend();
  }

  get signal(): AbortSignal {
    if (!this.#abort) {
      this.#abort = new AbortController();
      setMaxListeners(0, this.#abort.signal);
    }
    return this.#abort.signal;
  }

  get isOver(): boolean {
    return this.#isOver;
  }

  pauseClock = (): (() => void) => {
    const resume = this.#clock.pause();
    let isOpen = true;
    if (this.#pauses++ === 0 && !this.#isOver) this.#post(WAKE_ID, "true");
    return () => {
      resume();
      if (isOpen && --this.#pauses === 0 && !this.#isOver) this.#post(WAKE_ID, "false");
      isOpen = false;
    };
  };

  onEvent(event: EngineEvent): void {
    if (this.#isOver || event.type === "ready") return;
    if (event.type === "message") this.#onMessage(readFields(event.text));
    else if (event.type === "suspended") {
      this.#link.onSuspended(event.state);
      this.#queueIfWoken();
    } else if (event.outOfMemory) {
      const megabytes = Math.round(this.#memoryAllowance() / 2 ** 20);
      this.end(failure("MEMORY_LIMIT", `The script needed more than ${megabytes} MB of memory`));
    } else if (event.type === "end" && event.text !== undefined) {
      this.end(readEnding(event.text, this.#callErrors));
    } else this.end(failure("SANDBOX_ERROR", `The sandbox failed: ${event.fault}`));
  }

  end(ending: Ending): void {
    if (this.#isOver) return;
    this.#isOver = true;
    clearTimeout(this.#checkTimer);
    clearTimeout(this.#wakeTimer);
    if (this.#callsInFlight > 0) {
      this.#abort ??= new AbortController();
      this.#abort.abort(new Error(ending.ok ? "The script has ended" : ending.error.message));
    }
    this.#listener.onEnd({
      ...ending,
      usage: { cpuMs: this.#link.cpuMs(), wallMs: this.#clock.elapsedMs() },
    });
  }

  #onMessage([type, first, second, third]: unknown[]): void {
    if (type === "log") this.#log?.(first, second);
    else if (type === "unreadable" && typeof first === "number") {
      const orElse = this.#fallbacks.get(first);
      this.#fallbacks.delete(first);
      const message = `The tool's result is not valid JSON: ${second}`;
      this.#reply(first, orElse ? { json: orElse() } : { error: { message } });
    } else if (type === "wake" && typeof first === "number") {
      clearTimeout(this.#wakeTimer);
      this.#wakeTimer = setTimeout(
        () => {
          this.#wakeTimer = undefined;
          this.#post(WAKE_ID, "null");
        },
        clampDelay(first, 0),
      );
    } else if (
      type === "call" &&
      typeof first === "number" &&
      typeof second === "string" &&
      // Blocking calls do not wait their turn, and one can start inside another's `toJSON`.
      this.#callsInFlight < 2 * MAX_CALLS_IN_FLIGHT
    ) {
      void this.#call(first, second, third);
    } else this.end(failure("RUNTIME_ERROR", TAMPERED));
  }

  async #call(id: number, method: string, params: unknown): Promise<void> {
    let reply: CallReply;
    this.#callsInFlight++;
    try {
      reply = (await this.#job.onCall?.(method, params, this)) ?? { json: "null" };
    } catch (error) {
      reply = { error: { message: error instanceof Error ? error.message : "The call failed" } };
    }
    this.#callsInFlight--;
    if (!this.#isOver) this.#reply(id, reply);
  }

  #reply(id: number, reply: CallReply): void {
    if (reply.isToolData) this.#received.calls++;
    if ("error" in reply) {
      this.#callErrors.set(id, reply.error);
      this.#post(-id, JSON.stringify(reply.error));
      return;
    }
    if (reply.isToolData) this.#received.bytes += reply.json.length;
    if (reply.orElse) this.#fallbacks.set(id, reply.orElse);
    this.#post(id, reply.json);
  }

  #post(id: number, json: string): void {
    this.#link.post({ type: "reply", id, json, memoryBytes: this.#memoryAllowance() });
    this.#queueIfWoken();
  }

  #queueIfWoken(): void {
    if (!this.#link.needsEngine || this.#leaveQueue) return;
    this.#leaveQueue = this.#clock.pause();
    this.#listener.onWake();
  }

  #check(): void {
    const { timeoutMs, cpuMs } = this.#job.limits;
    const cpuAllowance = amountOf(cpuMs, this.#received);
    const cpuLeft = cpuAllowance - this.#link.cpuMs();
    const wallLeft = timeoutMs - this.#clock.elapsedMs();
    if (cpuLeft <= 0)
      this.#timeOut(
        cpuAllowance,
        "CPU time. Avoid nested loops over large lists; look things up in a Map",
      );
    else if (wallLeft <= 0) this.#timeOut(timeoutMs, "wall time");
    // One thread cannot use CPU faster than the clock runs, so nothing can run out sooner.
    else this.#checkAfter(Math.min(cpuLeft, wallLeft));
  }

  #checkAfter(delayMs: number): void {
    this.#checkTimer = setTimeout(() => this.#check(), clampDelay(delayMs, MIN_CHECK_INTERVAL_MS));
  }

  #timeOut(limitMs: number, clock: string): void {
    const message = `JavaScript execution timed out after ${Math.round(limitMs)} ms of ${clock}`;
    this.end(failure("TIMEOUT", message));
  }

  #memoryAllowance(): number {
    return amountOf(this.#job.limits.memoryBytes, this.#received);
  }
}

function clampDelay(delayMs: number, minMs: number): number {
  return Math.min(Math.max(Math.ceil(delayMs), minMs), MAX_TIMER_MS);
}
