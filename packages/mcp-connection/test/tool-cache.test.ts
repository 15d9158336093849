import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { boundedData, httpFailure, ToolCache } from "../src/index.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test.each([
  [{ ttlMs: 5000 }, false, 5000],
  [{ ttlMs: 5000 }, true, 5000],
  [{ ttlMs: 0 }, false, 1000],
  [{ ttlMs: 0 }, true, 300_000],
  [{ ttlMs: 1e9 }, false, 300_000],
  [{}, false, 300_000],
])("a list with %j (changes heard: %s) is trusted for %i ms", async (more, hears, lifeMs) => {
  const fetchPage = vi.fn(async () => ({ tools: [], ...more }));
  const cache = new ToolCache({ fetchPage, timeoutMs: 1000, hearsChanges: () => hears });
  const tools = await cache.get();
  vi.advanceTimersByTime(lifeMs - 1);
  await cache.get();
  expect(fetchPage).toHaveBeenCalledTimes(1);
  vi.advanceTimersByTime(1);
  expect(await cache.get()).toBe(tools);
  expect(fetchPage).toHaveBeenCalledTimes(2);
});

test("a change announced during a listing causes another, which lands last", async () => {
  const answers = [];
  const fetchPage = () => new Promise((resolve) => answers.push(resolve));
  const cache = new ToolCache({ fetchPage, timeoutMs: 1000 });
  void cache.get();
  cache.expire();
  const second = cache.get();
  expect(answers).toHaveLength(1);
  answers[0]({ tools: [{ name: "old" }] });
  await vi.waitFor(() => answers[1]({ tools: [{ name: "new" }] }));
  expect(await second).toMatchObject([{ name: "new" }]);
  expect(cache.known).toBe(await second);
});

test.each([
  ["7", 7000],
  ["0.5", 500],
  ["Fri, 01 Jan 2027 00:00:09 GMT", 9000],
  ["Thu, 31 Dec 2026 00:00:00 GMT", 0],
  ["soon", undefined],
])("Retry-After: %s is %s ms", (header, ms) => {
  vi.setSystemTime("2027-01-01T00:00:00Z");
  expect(httpFailure(429, "", header).retryAfterMs).toBe(ms);
});

test("error data of any depth can be passed on", () => {
  for (const data of [null, 0, "", { a: [1] }]) expect(boundedData(data)).toEqual(data);
  expect(boundedData(JSON.parse(`${"[".repeat(1e5)}${"]".repeat(1e5)}`))).toBeTypeOf("string");
});
