import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { site } from "./site.js";

/** What passes between a host and a server. With `answerMs`, the user takes longer than the run may. */
export function testRelay(way, answerMs = 0) {
  test("approvals and a server's questions reach the user, and nothing runs twice", async () => {
    const here = site(answerMs ? { limits: { timeoutMs: answerMs - 100 } } : undefined);
    const questions = [];
    const onElicit = async ({ message }) => {
      questions.push(message);
      if (message.includes('"a"')) await sleep(answerMs);
      return message.includes("keep")
        ? { action: "decline" }
        : { action: "accept", content: message.includes("colour") ? { colour: "red" } : {} };
    };
    const { client, script } = await here.host({ ...way, onElicit });
    await client.listTools();
    const { value } = await script(`await sdk.lab.count();
      const dropped = await Promise.all(["a", "b"].map((table) => sdk.lab.drop({ table })));
      const kept = await sdk.lab.drop({ table: "keep" }).catch((error) => error.code);
      return [dropped, kept, (await sdk.lab.ask()).content];`);
    expect(value).toEqual([["dropped a", "dropped b"], "APPROVAL_DECLINED", { colour: "red" }]);
    expect(questions).toEqual([
      'Allow these 2 calls?\nlab.drop({"table":"a"})\nlab.drop({"table":"b"})',
      'Allow this call?\nlab.drop({"table":"keep"})',
      "lab asks: Which colour?",
    ]);
    expect(here.calls()).toEqual(["count", "drop", "drop", "ask"]);
  });

  test("progress comes down, and cancellation goes up", async () => {
    const here = site();
    const { call } = await here.host(way);
    const cancel = new AbortController();
    const reports = [];
    const onprogress = (report) => reports.push(report) && cancel.abort();
    await expect(
      call(
        "execute_mcp_script",
        { code: "sdk.lab.wait({ ms: 30000 })" },
        { signal: cancel.signal, onprogress },
      ),
    ).rejects.toThrow();
    expect(reports[0].message).toContain("halfway");
    await expect.poll(() => here.calls(), { timeout: 5000 }).toEqual(["wait", "cancelled"]);
  });
}
