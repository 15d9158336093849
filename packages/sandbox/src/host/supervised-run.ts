import { setMaxListeners } from "node:events";
import type { Engine, EngineEvent } from "../engine.js";
import { MAX_CALLS_IN_FLIGHT, WAKE_ID } from "../protocol.js";
import type { CallContext, CallReply, Ending, SandboxJob, SandboxOutcome } from "../sandbox.js";
import { amountOf, type Received } from "./allowance.js";
import { Deadline, timerDelay } from "./deadline.js";
import { EngineLink } from "./engine-link.js";
import type { Tenant } from "./engine-pool.js";
import { FailedCalls } from "./failed-calls.js";
import { withinLogBudget } from "./log-budget.js";
import { failure, readEnding, readFields, TAMPERED } from "./read-guest.js";

const NO_SETUP = "() => (data) => [data]";
const CPU_ADVICE = "Avoid nested loops over large lists; look things up in a Map";
const MIN_CHECK_INTERVAL_MS = 5;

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
  readonly #deadline: Deadline;
  readonly #received: Received;
  readonly #failedCalls = new FailedCalls();
  readonly #log: ((level: unknown, text: unknown) => void) | undefined;
  /** Also what keeps the process alive while the script runs. */
  #checkTimer: NodeJS.Timeout | undefined;
  #wakeTimer: NodeJS.Timeout | undefined;
  /** Set while the run waits for an engine, which is no time of its own. */
  #leaveQueue: (() => void) | undefined;
  #callsInFlight = 0;
  #pauses = 0;

  constructor(job: SandboxJob, listener: RunListener) {
    const { code, setup = NO_SETUP, data: json = "null", elapsedMs = 0 } = job;
    this.#job = job;
    this.#listener = listener;
    const onExpire = () => this.#timeOut(job.limits.timeoutMs, "wall time");
    this.#deadline = new Deadline(job.limits.timeoutMs, { elapsedMs, onExpire });
    this.#leaveQueue = this.#deadline.pauseClock();
    this.#log = job.onLog && withinLogBudget(job.onLog);
    this.#received = { bytes: json.length + code.length, calls: 0 };
    this.#link.post({ type: "run", code, setup, json, memoryBytes: this.#memoryAllowance() });
  }

  attach(engine: Engine): void {
    this.#leaveQueue?.();
    this.#leaveQueue = undefined;
    this.#link.attach(engine);
    if (!this.#checkTimer) this.#checkCpuAfter(amountOf(this.#job.limits.cpuMs, this.#received));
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
    const { signal } = this.#deadline;
    // Every call in flight may listen to it.
    setMaxListeners(0, signal);
    return signal;
  }

  get isOver(): boolean {
    return this.#deadline.isOver;
  }

  remainingMs(): number {
    return this.#deadline.remainingMs();
  }

  pauseClock = (): (() => void) => {
    const resume = this.#deadline.pauseClock();
    let isOpen = true;
    if (this.#pauses++ === 0 && !this.isOver) this.#post(WAKE_ID, "true");
    return () => {
      resume();
      if (isOpen && --this.#pauses === 0 && !this.isOver) this.#post(WAKE_ID, "false");
      isOpen = false;
    };
  };

  onEvent(event: EngineEvent): void {
    if (this.isOver || event.type === "ready") return;
    if (event.type === "message") this.#onMessage(readFields(event.text));
    else if (event.type === "suspended") {
      this.#link.onSuspended(event.state);
      this.#queueIfWoken();
    } else if (event.outOfMemory) {
      const megabytes = Math.round(this.#memoryAllowance() / 2 ** 20);
      this.end(failure("MEMORY_LIMIT", `The script needed more than ${megabytes} MB of memory`));
    } else if (event.type === "end" && event.text !== undefined) {
      this.end(readEnding(event.text, this.#failedCalls));
    } else this.end(failure("SANDBOX_ERROR", `The sandbox failed: ${event.fault}`));
  }

  end(ending: Ending): void {
    if (this.isOver) return;
    clearTimeout(this.#checkTimer);
    clearTimeout(this.#wakeTimer);
    if (this.#callsInFlight === 0) this.#deadline.dispose();
    else this.#deadline.abort(new Error(ending.ok ? "The script has ended" : ending.error.message));
    this.#listener.onEnd({
      ...ending,
      usage: { cpuMs: this.#link.cpuMs(), wallMs: this.#deadline.elapsedMs() },
    });
  }

  #onMessage([type, first, second, third]: unknown[]): void {
    if (type === "log") this.#log?.(first, second);
    else if (type === "wake" && typeof first === "number") {
      clearTimeout(this.#wakeTimer);
      this.#wakeTimer = setTimeout(() => {
        this.#wakeTimer = undefined;
        this.#post(WAKE_ID, "null");
      }, timerDelay(first));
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
    let json: string;
    this.#callsInFlight++;
    try {
      reply = (await this.#job.onCall?.(method, params, this)) ?? { json: "null" };
      json = "error" in reply ? JSON.stringify(reply.error) : reply.json;
    } catch (error) {
      reply = { error: { message: error instanceof Error ? error.message : "The call failed" } };
      json = JSON.stringify(reply.error);
    }
    this.#callsInFlight--;
    if (this.isOver) return;
    if (reply.isToolData) {
      this.#received.calls++;
      this.#received.bytes += json.length;
    }
    if ("error" in reply) this.#failedCalls.add(id, reply.error, json.length);
    this.#post("error" in reply ? -id : id, json);
  }

  #post(id: number, json: string): void {
    this.#link.post({ type: "reply", id, json, memoryBytes: this.#memoryAllowance() });
    this.#queueIfWoken();
  }

  #queueIfWoken(): void {
    if (!this.#link.needsEngine || this.#leaveQueue) return;
    this.#leaveQueue = this.#deadline.pauseClock();
    this.#listener.onWake();
  }

  /** One thread cannot use CPU faster than the clock runs, so what is left cannot run out sooner. */
  #checkCpuAfter(leftMs: number): void {
    const check = () => {
      const allowedMs = amountOf(this.#job.limits.cpuMs, this.#received);
      const usedMs = this.#link.cpuMs();
      if (usedMs < allowedMs) this.#checkCpuAfter(allowedMs - usedMs);
      else this.#timeOut(allowedMs, `CPU time. ${CPU_ADVICE}`);
    };
    this.#checkTimer = setTimeout(check, timerDelay(Math.max(leftMs, MIN_CHECK_INTERVAL_MS)));
  }

  #timeOut(limitMs: number, clock: string): void {
    const message = `JavaScript execution timed out after ${Math.round(limitMs)} ms of ${clock}`;
    this.end(failure("TIMEOUT", message));
  }

  #memoryAllowance(): number {
    return amountOf(this.#job.limits.memoryBytes, this.#received);
  }
}
