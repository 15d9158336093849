import type { ConfiguredServer } from "@x/mcp-config";
import { parseOrUndefined } from "@x/mcp-connection";
import { finishLogin, isLoggedIn, logout, startLogin } from "@x/mcp-upstream";
import type { Collection, Store } from "@x/store";
import type { App } from "../app.js";
import { RequestError } from "../common/errors.js";
import { INFO } from "../common/version.js";
import { newSecret } from "../http/keys.js";
import { baseOf, loginCallbackOf } from "../team/addresses.js";
import { hashOf } from "../team/personal-keys.js";

const STARTED = { lifeMs: 10 * 60_000, maxEntries: 10_000 };
const STEP_TIMEOUT_MS = 60_000;

interface Started {
  owner: string;
  server: string;
  pending: string;
}

/** Undefined unless this person can have a login of their own there. */
export function hasOwnLogin(app: App, { name, spec }: ConfiguredServer): boolean | undefined {
  const { user, store, config } = app;
  if (!user || config.settings.team?.sharedServers?.includes(name)) return undefined;
  return isLoggedIn(name, spec, { store, owner: user.name });
}

/** People's own logins to OAuth servers. One replica can finish what another has started. */
export class PersonalLogins {
  readonly #started: Collection;

  constructor(store: Store) {
    this.#started = store.collection("logins-started", STARTED);
  }

  /** Gives the server's login page. */
  async start(app: App, name: string): Promise<string> {
    const { spec, options } = find(app, name);
    const gateway = app.config.settings.team?.url;
    if (!gateway) throw refusal("The gateway's operator must first set mcpScript.team.url.");
    const redirect = { redirectUrl: baseOf(gateway) + loginCallbackOf(name), state: newSecret() };
    const { url, pending } = await startLogin(name, spec, { ...options, ...redirect });
    const started: Started = { owner: options.owner, server: name, pending };
    await this.#started.set(hashOf(redirect.state), JSON.stringify(started));
    return url;
  }

  /** `app` is that of whoever is signed in in the browser that has come back. */
  async finish(app: App, name: string, query: URLSearchParams): Promise<void> {
    // Taken first, so that whoever started it cannot use a code that came to somebody else.
    const stored = await this.#started.take(hashOf(query.get("state") ?? ""));
    const started = parseOrUndefined(stored) as Started | undefined;
    if (started?.server !== name) throw refusal("This login is over. Start it again.");
    if (started.owner !== app.user?.name)
      throw refusal("Somebody else started this login, so your account was not connected.");
    const { spec, options } = find(app, name);
    await finishLogin(name, spec, { ...options, pending: started.pending, query });
    app.log("info", "login", { user: options.owner, server: name });
  }

  async logOut(app: App, name: string): Promise<void> {
    const { spec, options } = find(app, name);
    if (await logout(name, spec, options))
      app.log("info", "logout", { user: options.owner, server: name });
  }
}

const refusal = (message: string) => new RequestError("INVALID_REQUEST", message);

function find(app: App, name: string) {
  const { user, store, config } = app;
  const server = config.servers.find((each) => each.name === name);
  if (!user || !server || hasOwnLogin(app, server) === undefined)
    throw refusal("You cannot have a login of your own to this server.");
  const options = {
    store,
    owner: user.name,
    inheritedEnv: process.env,
    clientInfo: INFO,
    signal: AbortSignal.timeout(STEP_TIMEOUT_MS),
  };
  return { spec: server.spec, options };
}
