import type { EngineCommand } from "@x/sandbox";
import { KERNEL_SOURCE, SCRIPT_FILE_NAME } from "@x/sandbox/inside";
import {
  captureImage,
  findLayout,
  heapEndOf,
  type ImageData,
  type Layout,
  restoreImage,
} from "./image.js";
import { Instance } from "./instance.js";
import { findRandomState, reseed } from "./random-state.js";
import type { Suspended, WorkerCommand } from "./shared-state.js";
import { Values } from "./values.js";

/** About as deep as Node lets a script recurse. */
const MAX_STACK_BYTES = 2 * 1024 * 1024;
const HOST_FUNCTIONS = ["send", "receive", "payload", "platform", "compile", "finish"] as const;

/** Joins the kernel to the host functions above, in their order. */
const GLUE = `(createKernel, send, receive, payload, platform, compile, finish) => {
  const kernel = createKernel({ send, receive, payload, platform });
  const step = () => {
    const ending = kernel.step();
    if (ending !== undefined) finish(ending);
  };
  return [kernel.prepare, () => kernel.start(compile), step];
}`;

/** A larger heap takes longer to copy than a thread takes to start. */
const MAX_SUSPENDED_BYTES = 4 * 1024 * 1024;

type RunCommand = Extract<WorkerCommand, { type: "run" | "resume" }>;
type Stop = { text?: string; outOfMemory?: boolean; fault?: string } | { suspended: Suspended };

export interface MachineHost {
  send(text: string): void;
  receive(): WorkerCommand;
  refuseToSuspend(): void;
  platform(request: string): string;
  /** What it throws unwinds QuickJS from outside, so no script can catch it. */
  throwIfStopped(): void;
}

/** Addresses that hold in every instance into which an image has been restored. */
interface Pointers {
  runtime: number;
  context: number;
  prepare: number;
  start: number;
  step: number;
  scratch: number;
  randomState: number;
}

/** QuickJS with the kernel loaded, put back to a pristine image after every run. */
export class Machine {
  readonly #module: WebAssembly.Module;
  readonly #host: MachineHost;
  // Set by boot().
  #instance!: Instance;
  #values!: Values;
  #layout!: Layout;
  #pointers!: Pointers;
  #kernelImage!: ImageData;
  #image!: ImageData;

  #setup: string | undefined;
  #code = "";
  #json = "";
  #ending: string | undefined;
  #baseBytes = 0;
  #ballast = 0;
  #isSuspending = false;
  /** An exception went through QuickJS's frames, so its stack pointer is wrong. */
  #wasUnwound = false;

  static async boot(module: WebAssembly.Module, host: MachineHost): Promise<Machine> {
    const machine = new Machine(module, host);
    machine.#instance = await machine.#createInstance();
    machine.#loadKernel();
    return machine;
  }

  private constructor(module: WebAssembly.Module, host: MachineHost) {
    this.#module = module;
    this.#host = host;
  }

  get memoryBytes(): number {
    return this.#instance.bytes.length;
  }

  run(command: RunCommand): Stop {
    const instance = this.#instance;
    const values = this.#values;
    const { runtime, step, scratch } = this.#pointers;
    try {
      if (command.type === "run") this.#start(command);
      else {
        restoreImage(instance, this.#layout, command.state.memory);
        this.#baseBytes = command.state.baseBytes;
      }
      while (this.#ending === undefined && !this.#isSuspending) {
        values.release(instance.ffi.QTS_ExecutePendingJob(runtime, -1, scratch));
        values.release(values.call(step));
      }
      if (this.#ending !== undefined) return { text: this.#ending };
      return {
        suspended: { memory: captureImage(instance, this.#layout), baseBytes: this.#baseBytes },
      };
    } catch (error) {
      this.#wasUnwound = true;
      return { outOfMemory: instance.isOutOfMemory, fault: (error as Error).message };
    } finally {
      this.#code = this.#json = "";
      this.#ending = undefined;
      this.#ballast = 0;
      this.#isSuspending = false;
    }
  }

  /** Returns false if this instance cannot be used again: memory that has grown never shrinks. */
  restore(): boolean {
    if (this.#wasUnwound || this.#instance.hasGrown) return false;
    restoreImage(this.#instance, this.#layout, this.#image);
    reseed(this.#instance.bytes, this.#pointers.randomState);
    return true;
  }

  async renew(): Promise<void> {
    this.#instance = await this.#createInstance();
    this.#values = new Values(this.#instance, this.#pointers.context);
    this.#wasUnwound = false;
    this.restore();
  }

  #createInstance(): Promise<Instance> {
    return Instance.create(this.#module, {
      call: (id, argument) => this.#onHostCall(id, argument),
      poll: this.#host.throwIfStopped,
    });
  }

  #loadKernel(): void {
    const instance = this.#instance;
    const { ffi } = instance;
    this.#layout = findLayout(instance);
    const runtime = ffi.QTS_NewRuntime();
    ffi.QTS_RuntimeSetMaxStackSize(runtime, MAX_STACK_BYTES);
    ffi.QTS_RuntimeEnableInterruptHandler(runtime);
    const context = ffi.QTS_NewContext(runtime, 0);
    const values = new Values(instance, context);
    this.#values = values;

    const entries = values.call(
      values.evaluate(GLUE, "kernel"),
      values.evaluate(KERNEL_SOURCE, "kernel"),
      ...HOST_FUNCTIONS.map((name, id) => ffi.QTS_NewFunction(context, name, 0, false, id + 1)),
    );
    const entry = (index: number) => ffi.QTS_GetPropNumber(context, entries, index);
    this.#pointers = {
      runtime,
      context,
      prepare: entry(0),
      start: entry(1),
      step: entry(2),
      scratch: instance.allocate(8),
      randomState: findRandomState(instance.bytes, context, () =>
        values.evaluate("Math.random()", "kernel"),
      ),
    };
    this.#kernelImage = this.#image = captureImage(instance, this.#layout);
  }

  #start(command: Extract<EngineCommand, { type: "run" }>): void {
    if (command.setup !== this.#setup) this.#prepare(command.setup);
    this.#code = command.code;
    this.#baseBytes = this.#image.heapEnd;
    this.#accept(command);
    this.#values.release(this.#values.call(this.#pointers.start));
  }

  /** Returns a pointer to the reply's id, or 0 to have the kernel step out for a suspension. */
  #receive(isBetweenSteps: () => boolean): number {
    for (;;) {
      const command = this.#host.receive();
      if (command.type === "reply") {
        this.#accept(command);
        return this.#instance.ffi.QTS_NewFloat64(this.#pointers.context, command.id);
      }
      if (command.type !== "suspend") throw new Error("a run began inside another");
      const isSmall =
        heapEndOf(this.#instance, this.#layout) - this.#baseBytes <= MAX_SUSPENDED_BYTES &&
        this.#ballast === 0;
      this.#isSuspending = isSmall && isBetweenSteps();
      if (this.#isSuspending) return 0;
      this.#host.refuseToSuspend();
    }
  }

  #prepare(setup: string): void {
    this.#setup = undefined;
    this.#image = this.#kernelImage;
    this.restore();
    this.#values.call(this.#pointers.prepare, this.#values.evaluate(setup, "setup"));
    this.#image = captureImage(this.#instance, this.#layout);
    this.#setup = setup;
  }

  #accept({ json, memoryBytes }: EngineCommand): void {
    const instance = this.#instance;
    this.#json = json;
    const capBytes = this.#baseBytes + Math.floor(memoryBytes);
    if (capBytes === instance.capBytes && this.#ballast !== 0) return;
    instance.capBytes = capBytes;
    // An instance starts with more free memory than a small limit allows, so fill the difference.
    if (this.#ballast !== 0) instance.free(this.#ballast);
    const excess = instance.bytes.length - capBytes;
    this.#ballast = excess > 0 ? instance.allocate(excess) : 0;
  }

  #onHostCall(id: number, argument: number): number {
    this.#host.throwIfStopped();
    const values = this.#values;
    switch (HOST_FUNCTIONS[id - 1]) {
      case "send":
        this.#host.send(values.toText(argument));
        return 0;
      case "receive":
        return this.#receive(
          () => this.#instance.ffi.QTS_GetFloat64(this.#pointers.context, argument) === 1,
        );
      case "payload": {
        const json = this.#json;
        this.#json = "";
        return values.fromJson(json);
      }
      case "platform":
        return values.fromJson(this.#host.platform(values.toText(argument)));
      case "compile":
        return values.evaluate(this.#code, SCRIPT_FILE_NAME);
      default:
        this.#ending = values.toText(argument);
        return 0;
    }
  }
}
