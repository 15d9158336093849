import { createContext } from "../context.js";
import { Fault, messageOf, toUpstreamError } from "../errors.js";
import type { AuthorizeOptions, ServerSpec, StateOptions } from "../types.js";
import { LoginStore } from "./login-store.js";

/** Logs in through the user's browser and stores the tokens, for this and every other process. */
export async function authorize(
  name: string,
  spec: ServerSpec,
  options: AuthorizeOptions,
): Promise<void> {
  const context = createContext(name, spec, options);
  try {
    if (spec.transport === "stdio") {
      throw new Fault("AUTH_FAILED", "is a local program, which has no login", { sent: false });
    }
    const { logIn } = await import("./login-flow.js");
    await logIn(spec, context, options);
  } catch (error) {
    throw toUpstreamError(name, error, context.scrubber);
  }
}

/** Deletes the stored login, and returns whether there was one. The tokens are not revoked. */
export async function logout(
  name: string,
  spec: ServerSpec,
  options: StateOptions,
): Promise<boolean> {
  const { store, scrubber } = createContext(name, spec, options);
  if (spec.transport === "stdio" || !store) return false;
  const logins = new LoginStore(store, spec.url);
  if (!(await logins.read())) return false;
  try {
    await logins.update(() => undefined);
    return true;
  } catch (error) {
    const facts = { detail: messageOf(error), sent: false };
    const fault = new Fault("AUTH_FAILED", "could not be logged out of", facts);
    throw toUpstreamError(name, fault, scrubber);
  }
}
