import { useMemo, useState } from "preact/hooks";
import { count, visible } from "../format.js";
import { useResource } from "../hooks.js";
import { Badge, Code, Empty, Pane, Problem, type Tone } from "../parts/basics.js";
import { Picker } from "../parts/picker.js";
import type { Pulse, ReturnSource, ToolDetail, ToolRow } from "../protocol.js";

const SOURCES: Record<ReturnSource, { label: string; tone: Tone; story: string }> = {
  meta: {
    label: "tsReturnType",
    tone: "accent",
    story: "The server wrote it as TypeScript, in the tool's _meta.",
  },
  outputSchema: {
    label: "outputSchema",
    tone: "accent",
    story: "The server declares it as JSON Schema.",
  },
  learned: {
    label: "learned",
    tone: "good",
    story: "It was inferred from this tool's results, and grows with each new shape.",
  },
  unknown: {
    label: "unknown",
    tone: "plain",
    story: "The server declares none. It will be learned from the first call.",
  },
};

interface ToolsProps {
  pulse: Pulse;
  params: URLSearchParams;
  onTry(code: string): void;
}

const queryOf = ({ server, name }: ToolRow) => `${new URLSearchParams({ server, name })}`;

export function Tools({ pulse: { stamps }, params, onTry }: ToolsProps) {
  // Any run may have taught a return type.
  const stamp = `${stamps.tools} ${stamps.runs}`;
  const { data, error } = useResource<ToolRow[]>("tools", stamp);
  const [text, setText] = useState("");
  const [server, setServer] = useState(params.get("server") ?? "");
  const [source, setSource] = useState("");
  const [chosen, setChosen] = useState<ToolRow>();

  const matching = useMemo(() => {
    const words = text.toLowerCase().split(/\s+/);
    return (data ?? []).filter((tool) => {
      if ((server && tool.server !== server) || (source && tool.source !== source)) return false;
      const haystack = `${tool.server}.${tool.name} ${tool.summary}`.toLowerCase();
      return words.every((word) => haystack.includes(word));
    });
  }, [data, text, server, source]);
  if (!data) return <Problem message={error} />;

  const selected =
    matching.find((tool) => tool.server === chosen?.server && tool.name === chosen.name) ??
    matching[0];
  return (
    <div class="split">
      <div class="card list">
        <search class="filters">
          <input
            type="search"
            aria-label="Filter tools"
            placeholder="Filter by name or description"
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <select
            aria-label="Server"
            value={server}
            onChange={(event) => setServer(event.currentTarget.value)}
          >
            <option value="">All servers</option>
            {[...new Set(data.map((tool) => tool.server))].map((name) => (
              <option key={name} value={name}>
                {visible(name)}
              </option>
            ))}
          </select>
          <select
            aria-label="Source of the return type"
            value={source}
            onChange={(event) => setSource(event.currentTarget.value)}
          >
            <option value="">Any return type</option>
            {Object.entries(SOURCES).map(([value, { label }]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </search>
        <Picker label="Tools" items={matching} selected={selected} onSelect={setChosen}>
          {(tool) => (
            <>
              <code>
                <span class="muted">{visible(tool.server)}.</span>
                {visible(tool.name)}
              </code>
              <Source source={tool.source} />
              <span class="muted whole">{visible(tool.summary)}</span>
            </>
          )}
        </Picker>
        <p class="tally" role="status">
          {matching.length < data.length && `${count(matching.length)} of `}
          {count(data.length, "tool")}
        </p>
      </div>
      <Pane label="Selected tool">
        {selected ? (
          <Tool key={queryOf(selected)} row={selected} stamp={stamp} onTry={onTry} />
        ) : (
          <Empty title={data.length > 0 ? "No tool matches" : "No server has listed a tool"} />
        )}
      </Pane>
    </div>
  );
}

function Source({ source }: { source: ReturnSource }) {
  return <Badge tone={SOURCES[source].tone}>{SOURCES[source].label}</Badge>;
}

function Tool({ row, stamp, onTry }: { row: ToolRow; stamp: string } & Pick<ToolsProps, "onTry">) {
  const { data: tool, error } = useResource<ToolDetail>(`tool?${queryOf(row)}`, stamp);
  if (!tool) return <Problem message={error} />;
  return (
    <>
      <header>
        <h2>
          <code>{visible(tool.path)}</code>
        </h2>
        {tool.isReadOnly && <Badge>read-only</Badge>}
        {tool.isDestructive && <Badge tone="bad">destructive</Badge>}
        <button type="button" class="last" onClick={() => onTry(tool.example)}>
          Try in the playground
        </button>
      </header>
      {tool.description && <p class="prose">{visible(tool.description)}</p>}
      <section>
        <h3>Return type</h3>
        <p>
          <Source source={tool.source} /> {SOURCES[tool.source].story}
        </p>
      </section>
      <section>
        <h3>Declaration</h3>
        <Code source={tool.declaration} />
      </section>
    </>
  );
}
