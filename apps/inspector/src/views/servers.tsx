import { useState } from "preact/hooks";
import { request } from "../api.js";
import { count, percent, visible } from "../format.js";
import { useResource } from "../hooks.js";
import { Badge, Empty, Figures, Problem, type Tone } from "../parts/basics.js";
import type { Pulse, ServerRow } from "../protocol.js";

const TONES: Record<string, Tone> = {
  ready: "good",
  connecting: "accent",
  failed: "bad",
  unusable: "bad",
  "needs-auth": "warn",
};

export function Servers({ pulse: { stamps } }: { pulse: Pulse }) {
  const { data, error } = useResource<ServerRow[]>("servers", `${stamps.servers} ${stamps.tools}`);
  if (!data) return <Problem message={error} />;
  if (data.length === 0) {
    return (
      <div class="column card">
        <Empty title="No servers are configured">
          <code>mcp-script init</code> imports those of your agent hosts.
        </Empty>
      </div>
    );
  }
  const sum = (field: "tools" | "rawTokens" | "declarationTokens") =>
    data.reduce((total, server) => total + (server[field] ?? 0), 0);
  const [raw, declared] = [sum("rawTokens"), sum("declarationTokens")];
  const saving = raw > declared ? `tokens, ${percent(raw - declared, raw)} fewer` : "tokens";
  const ready = data.filter(({ state }) => state === "ready").length;
  return (
    <div class="column wide">
      <div class="card">
        <Figures
          items={[
            ["Servers ready", count(ready), `of ${data.length}`],
            ["Tools", count(sum("tools"))],
            ["As MCP definitions", `≈${count(raw)}`, "tokens"],
            ["As declarations", `≈${count(declared)}`, saving],
          ]}
        />
      </div>
      <ul class="card servers">
        {data.map((server) => (
          <Server key={server.name} {...server} />
        ))}
      </ul>
    </div>
  );
}

function Server({ name, state, transport, protocolVersion, tools, message, ...cost }: ServerRow) {
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();
  const action = state === "ready" ? "Refresh" : "Connect";

  async function connect(): Promise<void> {
    setBusy(true);
    setFailure(undefined);
    await request("servers/connect", { method: "POST", body: { name } }).catch((error: Error) =>
      setFailure(error.message),
    );
    setBusy(false);
  }

  const problem = message ?? failure;
  return (
    <li>
      <div>
        <h2>
          {visible(name)} <Badge tone={TONES[state]}>{state}</Badge>
        </h2>
        <span class="muted">
          {visible(
            [transport, protocolVersion && `MCP ${protocolVersion}`].filter(Boolean).join(" · "),
          )}
        </span>
      </div>
      <div>
        {tools !== undefined && (
          <>
            <a href={`#tools?${new URLSearchParams({ server: name })}`}>{count(tools, "tool")}</a>
            <span class="muted">
              ≈{count(cost.rawTokens ?? 0)} → {count(cost.declarationTokens ?? 0, "token")}
            </span>
          </>
        )}
      </div>
      {transport && (
        <button
          type="button"
          aria-label={`${action} ${visible(name)}`}
          aria-disabled={isBusy}
          onClick={connect}
        >
          {action}
        </button>
      )}
      {problem && <p class={`notice ${TONES[state] ?? "plain"}`}>{visible(problem)}</p>}
    </li>
  );
}
