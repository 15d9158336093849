export interface Turn {
  /** Settles when every earlier call has passed. */
  ready: Promise<unknown> | undefined;
  /** Lets the later calls go. */
  pass(): void;
}

/** Keeps one run's marked writes to each server in the order in which the script started them. */
export class WriteOrder {
  readonly #last = new Map<string, Promise<unknown>>();

  /** Every call takes a turn, since which of them are writes is known only once they are resolved. */
  take(server: string): Turn {
    const ready = this.#last.get(server);
    let pass = () => {};
    const passed = new Promise<void>((resolve) => {
      pass = resolve;
    });
    this.#last.set(server, ready ? ready.then(() => passed) : passed);
    return { ready, pass };
  }
}
