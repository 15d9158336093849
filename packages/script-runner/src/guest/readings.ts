// Records what a script reads from the clock and from random numbers, so that a resumed script can
// read the same, and so build the same arguments. Runs inside the sandbox.

export const SOURCES = ["date", "performance", "seed", "uuid", "bytes"] as const;
type Source = (typeof SOURCES)[number];
type Value = number | string;

/** For each source, pairs of a value and how many times in a row it was read. */
export type Readings = Partial<Record<Source, Value[]>>;

/** For each source. What is read beyond this differs on resume, which then stops at the changed call. */
const MAX_PAIRS = 20_000;

export function recordReadings(): {
  replay(earlier: Readings): void;
  takeNew(): Readings | undefined;
} {
  let earlier: Readings = {};
  let fresh: Readings | undefined;

  function recorded<Given extends Value>(source: Source) {
    let position = 0;
    let repeats = 0;
    return (read: () => Given): Given => {
      const old = earlier[source];
      if (old && position < old.length) {
        const value = old[position] as Given;
        if (++repeats >= (old[position + 1] as number)) [position, repeats] = [position + 2, 0];
        return value;
      }
      const value = read();
      if (position >= 2 * MAX_PAIRS) return value;
      fresh ??= {};
      fresh[source] ??= [];
      const pairs = fresh[source];
      if (pairs[pairs.length - 2] === value) (pairs[pairs.length - 1] as number)++;
      else {
        pairs.push(value, 1);
        position += 2;
      }
      return value;
    };
  }

  const [date, seed, uuid] = [
    recorded<number>("date"),
    recorded<number>("seed"),
    recorded<string>("uuid"),
  ];
  const [bytes, elapsed] = [recorded<string>("bytes"), recorded<number>("performance")];
  const { now } = Date;
  const { random } = Math;
  replaceDate(() => date(now));
  replaceRandom(() => seed(() => (random() * 2 ** 32) | 0));
  amendGlobal<typeof crypto>("crypto", (real) => ({
    randomUUID: () => uuid(() => real.randomUUID()),
    getRandomValues(array: Uint8Array) {
      const { buffer, byteOffset, byteLength } = real.getRandomValues(array);
      const view = new Uint8Array(buffer, byteOffset, byteLength);
      const text = bytes(() => String.fromCharCode(...view.subarray(0, 1024)));
      for (let i = 0; i < text.length; i++) view[i] = text.charCodeAt(i);
      return array;
    },
  }));
  amendGlobal<typeof performance>("performance", (real) => {
    // Where the replay ends, time goes on from the last reading, and never backwards.
    let [last, offset] = [0, 0];
    const live = () => {
      offset = Math.max(offset, last - real.now());
      return real.now() + offset;
    };
    const read = () => {
      last = elapsed(live);
      return last;
    };
    return { timeOrigin: real.timeOrigin, now: read };
  });

  return {
    replay(readings) {
      earlier = readings;
    },
    takeNew() {
      const taken = fresh;
      fresh = undefined;
      return taken;
    },
  };
}

function replaceDate(now: () => number): void {
  const RealDate = Date;
  const { construct } = Reflect;
  const proxy = new Proxy(RealDate, {
    apply: () => `${new RealDate(now())}`,
    construct: (_, args, target) => construct(RealDate, args.length > 0 ? args : [now()], target),
  });
  RealDate.now = () => now();
  RealDate.prototype.constructor = proxy;
  globalThis.Date = proxy;
}

/** An engine's own generator cannot be seeded, so this is sfc32. Only its seed needs recording. */
function replaceRandom(seed: () => number): void {
  let [a, b, c, counter] = [0, 0, 0, 0];
  Math.random = function random() {
    if (counter === 0) [a, b, c] = [seed(), seed(), seed()];
    const sum = (((a + b) | 0) + ++counter) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + sum) | 0;
    return ((sum >>> 0) * 2 ** 21 + (a >>> 11)) / 2 ** 53;
  };
}

/** The sandbox loads these globals on first use, and so must we. */
function amendGlobal<Real>(name: string, amend: (real: Real) => object): void {
  const { get, value } = Object.getOwnPropertyDescriptor(globalThis, name) ?? {};
  const set = (value: unknown) => {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
    return value;
  };
  Object.defineProperty(globalThis, name, {
    configurable: true,
    get: () => set(amend(get ? get.call(globalThis) : value)),
    set,
  });
}
