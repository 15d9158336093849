import { parseOrUndefined } from "@x/mcp-connection";
import type { Store } from "@x/store";
import { Hono } from "hono";
import * as v from "valibot";
import { newSecret } from "../http/keys.js";
import { failure } from "../http/responses.js";
import { readBody } from "../http/rest.js";
import { readRequest } from "../scripts/request.js";
import type { OpenId, SignIn } from "../team/openid.js";
import { hashOf } from "../team/personal-keys.js";
import type { Access } from "./access.js";

const STARTED = { lifeMs: 10 * 60_000, maxEntries: 10_000 };
/** The provider is not asked again, so this is how long somebody who has left it keeps the page. */
const SESSION_MS = 8 * 3_600_000;

const finishBody = v.object({ query: v.string(), proof: v.optional(v.string(), "") });

/** Signing in to the inspector through the provider. Only the browser that started one has its `proof`. */
export function signInRoutes(openId: OpenId, access: Access, store: Store): Hono {
  const started = store.collection("sign-ins", STARTED);
  const keyOf = (state: string | null, proof: string) => hashOf(JSON.stringify([state, proof]));
  const routes = new Hono();

  routes.post("/start", async (c) => {
    const { url, signIn } = await openId.startSignIn();
    const proof = newSecret();
    await started.set(keyOf(signIn.state, proof), JSON.stringify(signIn));
    return c.json({ url, state: signIn.state, proof });
  });

  routes.post("/finish", async (c) => {
    const body = readRequest(finishBody, await readBody(c));
    const query = new URLSearchParams(body.query);
    const stored = await started.take(keyOf(query.get("state"), body.proof));
    const signIn = parseOrUndefined(stored) as SignIn | undefined;
    if (!signIn)
      return failure(c, "NOT_FOUND", "This sign-in was not started in this browser, or is over.");
    const { user, issued } = await openId.finishSignIn(signIn, query);
    const provider = { issuer: openId.settings.issuer, issued, expires: Date.now() + SESSION_MS };
    return c.json({ token: await access.startSession(c, { user, role: "approver", provider }) });
  });
  return routes;
}
