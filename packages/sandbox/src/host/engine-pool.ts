import type { Engine, EngineEvent, StartEngine } from "../engine.js";

/** A run, as the engine that holds it sees it. */
export interface Tenant {
  onEvent(event: EngineEvent): void;
}

export interface Slot {
  readonly engine: Engine;
  state: "starting" | "idle" | "busy";
  tenant?: Tenant | undefined;
  idleSince: number;
  /** Ends an engine that takes too long to start or to heed an interrupt. */
  deadline?: NodeJS.Timeout;
}

export interface EnginePoolOptions {
  minEngines: number;
  idleTimeoutMs: number;
  /** An engine has become idle or has gone, or a tenant may have begun to wait. */
  onChange(): void;
  /** The last engine could not start. None is started again unasked, so a broken back end cannot spin. */
  onUnable(reason: string): void;
}

const START_TIMEOUT_MS = 60_000;
const INTERRUPT_GRACE_MS = 100;

/** Starts, lends and ends engines. Who gets one is the scheduler's business. */
export class EnginePool {
  readonly slots = new Set<Slot>();
  starting = 0;
  readonly #startEngine: StartEngine;
  readonly #options: EnginePoolOptions;
  /** A stack: the warmest engine works, and the others grow old and go. */
  #idle: Slot[] = [];
  readonly #dying = new Set<Promise<void>>();
  #reaper: NodeJS.Timeout | undefined;

  constructor(startEngine: StartEngine, options: EnginePoolOptions) {
    this.#startEngine = startEngine;
    this.#options = options;
    this.#keepMinimum();
  }

  lend(tenant: Tenant): Slot | undefined {
    const slot = this.#idle.pop();
    return slot && Object.assign(slot, { state: "busy", tenant });
  }

  /** Takes an engine back from a run that has ended without it. */
  interrupt(slot: Slot): void {
    slot.tenant = undefined;
    slot.engine.interrupt();
    slot.deadline = setTimeout(() => this.#replace(slot), INTERRUPT_GRACE_MS).unref();
  }

  grow(): void {
    const engine = this.#startEngine((event) => this.#onEvent(slot, event));
    const slot: Slot = { engine, state: "starting", idleSince: 0 };
    const giveUp = () => this.#onEvent(slot, { type: "exit", fault: "it did not start in time" });
    slot.deadline = setTimeout(giveUp, START_TIMEOUT_MS).unref();
    this.slots.add(slot);
    this.starting++;
  }

  async close(): Promise<void> {
    clearTimeout(this.#reaper);
    for (const slot of this.slots) this.#discard(slot);
    const keepAlive = setInterval(() => {}, START_TIMEOUT_MS);
    await Promise.all(this.#dying);
    clearInterval(keepAlive);
  }

  #onEvent(slot: Slot, event: EngineEvent): void {
    if (!this.slots.has(slot)) return;
    const { tenant, state } = slot;
    const isStillHeld =
      event.type === "message" || (event.type === "suspended" && event.state === undefined);
    if (!isStillHeld) slot.tenant = undefined;
    tenant?.onEvent(event);

    if (isStillHeld) this.#options.onChange();
    else if (event.type === "exit" && state === "starting") {
      this.#discard(slot);
      if (this.slots.size === 0) this.#options.onUnable(event.fault);
    } else if (event.type === "exit" || (event.type === "end" && !event.reusable))
      this.#replace(slot);
    else this.#release(slot);
  }

  #release(slot: Slot): void {
    if (!this.slots.has(slot)) return;
    if (slot.state === "starting") this.starting--;
    clearTimeout(slot.deadline);
    slot.state = "idle";
    slot.idleSince = performance.now();
    this.#idle.push(slot);
    this.#options.onChange();
    this.#scheduleReaping();
  }

  #replace(slot: Slot): void {
    if (!this.#discard(slot)) return;
    this.#keepMinimum();
    this.#options.onChange();
  }

  #keepMinimum(): void {
    while (this.slots.size < this.#options.minEngines) this.grow();
  }

  #discard(slot: Slot): boolean {
    if (!this.slots.delete(slot)) return false;
    clearTimeout(slot.deadline);
    slot.tenant = undefined;
    if (slot.state === "starting") this.starting--;
    if (slot.state === "idle") this.#idle = this.#idle.filter((other) => other !== slot);
    const dying = slot.engine.kill().finally(() => this.#dying.delete(dying));
    this.#dying.add(dying);
    return true;
  }

  #scheduleReaping(): void {
    const { minEngines, idleTimeoutMs } = this.#options;
    if (this.#reaper || this.#idle.length === 0 || this.slots.size <= minEngines) return;
    this.#reaper = setTimeout(() => {
      this.#reaper = undefined;
      for (const slot of this.#idle) {
        const isStale = performance.now() - slot.idleSince >= idleTimeoutMs;
        if (isStale && this.slots.size > minEngines) this.#discard(slot);
      }
      this.#scheduleReaping();
    }, idleTimeoutMs / 4).unref();
  }
}
