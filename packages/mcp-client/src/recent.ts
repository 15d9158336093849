import { randomUUID } from "node:crypto";

/** 90 random bits: not to be guessed, and few tokens. */
export function newSecretId(): string {
  const hex = randomUUID().replaceAll("-", "");
  return BigInt(`0x${hex.slice(0, 12)}${hex.slice(-11)}`)
    .toString(36)
    .padStart(18, "0");
}

interface Bounds {
  maxEntries: number;
  /** The newest entry stays even if it is larger. */
  maxBytes: number;
  lifeMs: number;
}

/** A map that forgets its oldest entries. */
export class Recent<Value> {
  readonly #bounds: Bounds;
  readonly #entries = new Map<string, { value: Value; bytes: number; expiresAt: number }>();
  #bytes = 0;
  #sweeper: NodeJS.Timeout | undefined;

  constructor(bounds: Bounds) {
    this.#bounds = bounds;
  }

  get(key: string): Value | undefined {
    this.#sweep();
    return this.#entries.get(key)?.value;
  }

  set(key: string, value: Value, bytes: number): void {
    this.delete(key);
    this.#entries.set(key, { value, bytes, expiresAt: Date.now() + this.#bounds.lifeMs });
    this.#bytes += bytes;
    this.#sweep();
  }

  #sweep(): void {
    const { maxEntries, maxBytes } = this.#bounds;
    for (const [key, { expiresAt }] of this.#entries) {
      const { size } = this.#entries;
      const isCrowded = size > maxEntries || (this.#bytes > maxBytes && size > 1);
      const leftMs = expiresAt - Date.now();
      if (isCrowded || leftMs <= 0) this.delete(key);
      else {
        this.#sweeper ??= setTimeout(() => {
          this.#sweeper = undefined;
          this.#sweep();
        }, leftMs).unref();
        return;
      }
    }
  }

  delete(key: string): void {
    this.#bytes -= this.#entries.get(key)?.bytes ?? 0;
    this.#entries.delete(key);
  }
}
