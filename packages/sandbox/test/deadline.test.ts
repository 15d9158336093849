import { Deadline } from "@x/sandbox";
import { afterEach, beforeEach, expect, test, vi } from "vitest";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("it expires, also for a signal that is first read afterwards", () => {
  const deadline = new Deadline(100, { elapsedMs: 40 });
  vi.advanceTimersByTime(59);
  expect([deadline.isOver, deadline.elapsedMs(), deadline.remainingMs()]).toEqual([false, 99, 1]);
  vi.advanceTimersByTime(1);
  expect([deadline.isOver, deadline.hasExpired]).toEqual([true, true]);
  expect(deadline.signal.reason.message).toBe("no answer within 100 ms");
});

test("the clock stands still until every pause has ended", () => {
  const deadline = new Deadline(100);
  vi.advanceTimersByTime(30);
  const [first, second] = [deadline.pauseClock(), deadline.pauseClock()];
  first();
  first();
  vi.advanceTimersByTime(1000);
  second();
  expect(deadline.remainingMs()).toBe(70);
  vi.advanceTimersByTime(70);
  expect(deadline.hasExpired).toBe(true);
});

test("it aborts with the outer signal's reason, and has then not expired", () => {
  const outer = new AbortController();
  const early = new Deadline(100, { signal: outer.signal });
  outer.abort("stop");
  const late = new Deadline(100, { signal: outer.signal });
  vi.advanceTimersByTime(200);
  for (const { signal, isOver, hasExpired } of [early, late])
    expect([signal.reason, isOver, hasExpired]).toEqual(["stop", true, false]);
});

test("disposing leaves no timer and aborts nothing", () => {
  const deadline = new Deadline(100);
  const resume = deadline.pauseClock();
  deadline.dispose();
  resume();
  expect([vi.getTimerCount(), deadline.signal.aborted]).toEqual([0, false]);
});

test("a limit too long for one timer holds", () => {
  const deadline = new Deadline(2 ** 32);
  vi.advanceTimersByTime(2 ** 32 - 1);
  expect(deadline.hasExpired).toBe(false);
  vi.advanceTimersByTime(1);
  expect(deadline.hasExpired).toBe(true);
});
