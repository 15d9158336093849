import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import type { EngineCommand, EngineEvent } from "@x/sandbox";

/** What the child process tells the host. */
export interface Report {
  cpuMs: number;
  event?: EngineEvent | undefined;
}

/** One end of a channel on which a thread can block. Both ends share `counts`. */
export interface Mailbox {
  port: MessagePort;
  counts: Int32Array;
}

const POSTED = 0;
const HANDLED = 1;
let taken = 0;

export function post({ port, counts }: Mailbox, command: EngineCommand): void {
  port.postMessage(command);
  Atomics.add(counts, POSTED, 1);
  Atomics.notify(counts, POSTED);
}

/** Blocks until there is a command. */
export function take({ port, counts }: Mailbox): EngineCommand {
  Atomics.store(counts, HANDLED, taken);
  while (Atomics.load(counts, POSTED) === taken) Atomics.wait(counts, POSTED, taken);
  taken++;
  return receiveMessageOnPort(port)?.message;
}

export function isBusy({ counts }: Mailbox): boolean {
  return Atomics.load(counts, HANDLED) !== Atomics.load(counts, POSTED);
}
