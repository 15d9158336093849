import { WorkerPool } from "@x/pool";
import { afterEach, beforeEach, expect, test, vi } from "vitest";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function open(count) {
  const log = [];
  let started = 0;
  const pool = new WorkerPool({
    start: () => ++started,
    run: (job, worker) => log.push(`${job} on ${worker}`),
    kill: (worker) =>
      new Promise((done) => setTimeout(() => done(log.push(`killed ${worker}`)), 10)),
    minWorkers: 1,
    idleTimeoutMs: 100,
  });
  for (let i = 0; i < count; i++) pool.grow();
  return { pool, log };
}

test("jobs wait in order for a ready worker, and can be withdrawn", () => {
  const { pool, log } = open(1);
  for (const job of "abc") pool.submit(job);
  pool.queue.delete("b");
  expect(log).toEqual([]);
  pool.release(1);
  pool.release(1);
  expect(log).toEqual(["a on 1", "c on 1"]);
});

test("the warmest worker works, and spare ones time out", () => {
  const { pool, log } = open(3);
  for (const worker of [1, 2, 3]) pool.release(worker);
  pool.submit("a");
  vi.advanceTimersByTime(200);
  pool.release(3);
  vi.advanceTimersByTime(200);
  expect(log).toEqual(["a on 3", "killed 1", "killed 2"]);
});

test("a killed worker gets no job and no timer, and closing waits for it", async () => {
  const { pool, log } = open(1);
  pool.release(1);
  pool.setTimer(1, 5, () => log.push("expired"));
  pool.kill(1);
  pool.release(1);
  pool.submit("a");
  const closed = pool.close().then(() => log.push("closed"));
  await vi.advanceTimersByTimeAsync(10);
  await closed;
  expect([log, vi.getTimerCount()]).toEqual([["killed 1", "closed"], 0]);
});
