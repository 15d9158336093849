// A stand-in for the inspector's page.
import { onTestFinished, vi } from "vitest";
import { testServer } from "../../inspector/test/serve.js";

export const API = "/api/v1/inspector";
export const SLOW = { timeout: 20_000 };
export const shop = { shop: testServer("shop") };
export const deletion = (args) => `await sdk.shop.deleteOrder(${JSON.stringify(args)})`;

export async function signIn(app, key) {
  const response = await app.send(`${API}/session`, key, { method: "POST" });
  const { token } = await response.json();
  const send = (path, init?) => app.send(API + path, token, init);
  const get = async (path, init?) => (await send(path, init)).json();
  return {
    token,
    setCookie: response.headers.get("set-cookie"),
    send,
    get,
    answer: (id, approve) => send(`/approvals/${id}`, { body: { approve } }),
    nextQuestion: () => vi.waitUntil(async () => (await get("/approvals")).waiting[0], SLOW),
    lastSettled: async () => (await get("/approvals")).settled[0],
    /** Asks for news as an open page does. Returns the way to leave. */
    async watch() {
      const leaving = new AbortController();
      let { cursor } = await get("/pulse");
      void (async () => {
        while (cursor)
          ({ cursor } = await get(`/pulse?after=${cursor}`, { signal: leaving.signal }));
      })().catch(() => {});
      onTestFinished(() => leaving.abort());
      return () => leaving.abort();
    },
  };
}
