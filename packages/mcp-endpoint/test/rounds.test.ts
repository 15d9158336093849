import { describe, expect, test, vi } from "vitest";
import { ACCEPT, MODERN, never, read, startHttp, startStdio, text } from "./harness.js";

describe.each([
  ["stdio", startStdio],
  ["HTTP", startHttp],
])("a parked call over %s", (_transport, start) => {
  /** `send` makes one round by hand, as a host other than the SDK might. */
  async function open(limits = {}) {
    const callers = [];
    const server = await start(
      async (args, caller) => {
        callers.push(caller);
        args.changedByTheTool = true;
        return text(await caller.approve({ message: "Allow?" }, caller));
      },
      { limits },
    );
    const { client } = await server.connect(MODERN, { answer: never });
    const send = (params = {}) =>
      client.request(
        { method: "tools/call", params: { name: "run", arguments: { a: 1, b: 2 }, ...params } },
        { allowInputRequired: true },
      );
    const accept = ({ requestState }, params = {}) =>
      send({ requestState, inputResponses: { q1: ACCEPT }, ...params });
    return { ...server, callers, send, accept };
  }

  test("resumes once, with its arguments in any order", async () => {
    const { send, accept, seen } = await open();
    const round = await send();
    expect(read(await accept(round, { arguments: { b: 2, a: 1 } }))).toBe(true);
    await expect(accept(round)).rejects.toThrow("unknown, already used or expired");
    expect(seen.runs).toBe(1);
  });

  test("outlives a made-up state, other arguments and another tool", async () => {
    const { send, accept, seen } = await open();
    const round = await send();
    await expect(accept({ requestState: crypto.randomUUID() })).rejects.toThrow("unknown");
    await expect(accept({ requestState: "" })).rejects.toThrow("unknown");
    await expect(accept(round, { arguments: { a: 1, b: 3 } })).rejects.toThrow("other arguments");
    await expect(accept(round, { name: "other" })).rejects.toThrow("another tool");
    expect(read(await accept(round))).toBe(true);
    expect(seen.runs).toBe(1);
  });

  test("takes no answer to a question that it has not shown", async () => {
    const { send, callers } = await open();
    const first = await send({ inputResponses: { q1: ACCEPT } });
    expect(Object.keys(first.inputRequests)).toEqual(["q1"]);
    void callers[0].approve({ message: "Asked while parked" }, callers[0]);
    const second = await send({ requestState: first.requestState, inputResponses: { q2: ACCEPT } });
    expect(Object.keys(second.inputRequests)).toEqual(["q1", "q2"]);
    expect(second.requestState).not.toBe(first.requestState);
  });

  test("does not take a malformed answer for approval", async () => {
    const { send, accept } = await open();
    expect(read(await accept(await send(), { inputResponses: { q1: { action: "yes" } } }))).toBe(
      null,
    );
  });

  test("expires", async () => {
    const { send, accept, callers, seen } = await open({ questionMs: 20 });
    const round = await send();
    await vi.waitFor(() => expect(callers[0].signal.aborted).toBe(true));
    await expect(accept(round)).rejects.toThrow("expired");
    expect(seen.runs).toBe(1);
  });

  test("keeps its place when there is no room for another", async () => {
    const { send, accept } = await open({ maxParkedCalls: 1 });
    const round = await send();
    expect(read(await send())).toBe(null);
    expect(read(await accept(round))).toBe(true);
    expect(await send()).toHaveProperty("requestState");
  });

  test("is aborted when the endpoint closes", async () => {
    const { send, callers, endpoint } = await open();
    await send();
    expect(callers[0].signal.aborted).toBe(false);
    await endpoint.close();
    expect(callers[0].signal.aborted).toBe(true);
  });
});
