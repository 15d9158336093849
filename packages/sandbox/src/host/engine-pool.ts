import { availableParallelism } from "node:os";
import type { Engine, EngineEvent, StartEngine } from "../engine.js";

export interface PoolOptions {
  /** Engines kept ready, however quiet it is. */
  minEngines: number;
  /** Scripts that can run at once. */
  maxEngines: number;
  /** Scripts that can wait for an engine. Further ones fail with `QUEUE_FULL`. */
  maxQueued: number;
  /** How long an engine beyond `minEngines` may stand idle. */
  idleTimeoutMs: number;
}

/** A job's view of the pool. */
export interface Tenant {
  start(engine: Engine): void;
  onEvent(event: EngineEvent): void;
  /** No engine could be started. */
  fail(reason: string): void;
}

interface Slot {
  engine: Engine;
  state: "starting" | "idle" | "busy";
  tenant?: Tenant;
  idleSince: number;
  /** Ends an engine that takes too long to start or to heed an interrupt. */
  deadline?: NodeJS.Timeout;
}

const START_TIMEOUT_MS = 60_000;
const INTERRUPT_GRACE_MS = 100;

export class EnginePool {
  readonly #startEngine: StartEngine;
  readonly #options: PoolOptions;
  readonly #maxStarting = availableParallelism();
  readonly #slots = new Set<Slot>();
  /** A stack: the warmest engine works, and the others grow old and go. */
  #idle: Slot[] = [];
  readonly #queue = new Set<Tenant>();
  readonly #dying = new Set<Promise<void>>();
  #starting = 0;
  #reaper: NodeJS.Timeout | undefined;
  #keepAlive: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(startEngine: StartEngine, options: PoolOptions) {
    this.#startEngine = startEngine;
    this.#options = options;
    this.#balance();
  }

  /** Returns false if the queue is full. */
  admit(tenant: Tenant): boolean {
    const { maxEngines, maxQueued } = this.#options;
    const busy = this.#slots.size - this.#idle.length - this.#starting;
    if (busy + this.#queue.size >= maxEngines + maxQueued) return false;
    this.#queue.add(tenant);
    this.#balance();
    return true;
  }

  /** Takes a job out of the queue, or stops its script. */
  evict(tenant: Tenant): void {
    if (this.#queue.delete(tenant)) this.#balance();
    for (const slot of this.#slots) {
      if (slot.tenant !== tenant) continue;
      slot.tenant = undefined;
      slot.engine.interrupt();
      slot.deadline = setTimeout(() => this.#replace(slot), INTERRUPT_GRACE_MS).unref();
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#reaper);
    clearInterval(this.#keepAlive);
    for (const slot of this.#slots) this.#discard(slot);
    const keepAlive = setInterval(() => {}, START_TIMEOUT_MS);
    await Promise.all(this.#dying);
    clearInterval(keepAlive);
  }

  #balance(): void {
    if (this.#isClosed) return;
    for (const tenant of this.#queue) {
      const slot = this.#idle.pop();
      if (!slot) break;
      this.#queue.delete(tenant);
      slot.state = "busy";
      slot.tenant = tenant;
      tenant.start(slot.engine);
    }
    // A few at a time: in a burst of short scripts, the engines that run will get there first.
    const { minEngines, maxEngines } = this.#options;
    const wanted = Math.min(this.#queue.size, this.#maxStarting);
    while (
      this.#slots.size < maxEngines &&
      (this.#starting < wanted || this.#slots.size < minEngines)
    ) {
      this.#grow();
    }
    this.#holdProcessWhileQueued();
  }

  #holdProcessWhileQueued(): void {
    if (this.#queue.size > 0) this.#keepAlive ??= setInterval(() => {}, START_TIMEOUT_MS);
    else if (this.#keepAlive) {
      clearInterval(this.#keepAlive);
      this.#keepAlive = undefined;
    }
  }

  #grow(): void {
    const engine = this.#startEngine((event) => this.#onEvent(slot, event));
    const slot: Slot = { engine, state: "starting", idleSince: 0 };
    const giveUp = () => this.#onEvent(slot, { type: "exit", fault: "it did not start in time" });
    slot.deadline = setTimeout(giveUp, START_TIMEOUT_MS).unref();
    this.#slots.add(slot);
    this.#starting++;
  }

  #onEvent(slot: Slot, event: EngineEvent): void {
    if (!this.#slots.has(slot)) return;
    const { tenant, state } = slot;
    if (event.type !== "message") slot.tenant = undefined;
    tenant?.onEvent(event);

    if (event.type === "ready" || (event.type === "end" && event.reusable)) this.#release(slot);
    else if (event.type === "exit" && state === "starting") this.#failToStart(slot, event.fault);
    else if (event.type !== "message") this.#replace(slot);
  }

  #release(slot: Slot): void {
    if (!this.#slots.has(slot)) return;
    if (slot.state === "starting") this.#starting--;
    clearTimeout(slot.deadline);
    slot.state = "idle";
    slot.idleSince = performance.now();
    this.#idle.push(slot);
    this.#balance();
    this.#scheduleReaping();
  }

  /** Does not try again before the next job, so a broken back end cannot spin. */
  #failToStart(slot: Slot, reason: string): void {
    this.#discard(slot);
    if (this.#slots.size > 0) return;
    const tenants = [...this.#queue];
    this.#queue.clear();
    this.#holdProcessWhileQueued();
    for (const tenant of tenants) tenant.fail(reason);
  }

  #replace(slot: Slot): void {
    this.#discard(slot);
    this.#balance();
  }

  #discard(slot: Slot): void {
    if (!this.#slots.delete(slot)) return;
    clearTimeout(slot.deadline);
    if (slot.state === "starting") this.#starting--;
    if (slot.state === "idle") this.#idle = this.#idle.filter((other) => other !== slot);
    const dying = slot.engine.kill().finally(() => this.#dying.delete(dying));
    this.#dying.add(dying);
  }

  #scheduleReaping(): void {
    const { minEngines, idleTimeoutMs } = this.#options;
    if (this.#reaper || this.#idle.length === 0 || this.#slots.size <= minEngines) return;
    this.#reaper = setTimeout(() => {
      this.#reaper = undefined;
      for (const slot of this.#idle) {
        const isStale = performance.now() - slot.idleSince >= idleTimeoutMs;
        if (isStale && this.#slots.size > minEngines) this.#discard(slot);
      }
      this.#scheduleReaping();
    }, idleTimeoutMs / 4).unref();
  }
}
