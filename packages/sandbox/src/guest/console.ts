import { encodeJson } from "../encode-json.js";
import { type Bridge, MAX_LOG_CHARACTERS, MAX_LOG_ENTRIES } from "../protocol.js";
import type { LogLevel } from "../sandbox.js";

const { stringify } = JSON;

/** Any value as text for a person to read. Never throws. */
export function describe(value: unknown): string {
  try {
    if (value instanceof Error) return `${value.name}: ${value.message}`;
    if (typeof value === "function") return "[a function]";
    if (typeof value !== "object" || value === null) return String(value);
    return encodeJson(value, "value", { lenient: true }) ?? "undefined";
  } catch {
    return "[a value that cannot be shown]";
  }
}

/** The start of the base64 in an MCP image, sound or binary resource that has been written as JSON. */
const MEDIA_DATA = /("(?:data|blob)": ?")[A-Za-z0-9+/]{128}/g;
const MEDIA_TYPE = /"type": ?"(?:image|audio|resource)"|"blob": ?"/;

/** Nobody can read base64, and one image would use up the whole log. */
function withoutMediaData(text: string): string {
  if (!text.includes('"mimeType"') || !MEDIA_TYPE.test(text)) return text;
  let [shown, from] = ["", 0];
  MEDIA_DATA.lastIndex = 0;
  for (let found = MEDIA_DATA.exec(text); found; found = MEDIA_DATA.exec(text)) {
    const start = found.index + (found[1]?.length ?? 0);
    const quote = text.indexOf('"', start);
    const end = quote < 0 ? text.length : quote;
    const kilobytes = Math.ceil(((end - start) * 0.75) / 1024);
    shown += `${text.slice(from, start)}[${kilobytes} KB, not logged: return the block to see it]`;
    from = MEDIA_DATA.lastIndex = end;
  }
  return shown + text.slice(from);
}

function format(args: unknown[]): string {
  const [first, ...rest] = args;
  if (typeof first !== "string" || rest.length === 0) return args.map(describe).join(" ");
  const text = first.replace(/%[sdifoOjc%]/g, (specifier) => {
    if (specifier === "%%") return "%";
    if (rest.length === 0) return specifier;
    const value = rest.shift();
    return specifier === "%c" ? "" : describe(value);
  });
  return [text, ...rest.map(describe)].join(" ");
}

export function createConsole(bridge: Bridge): object {
  let entries = 0;
  let characters = 0;
  const counts = new Map<unknown, number>();
  const starts = new Map<unknown, number>();

  // The entry that passes a limit is still sent: it tells the host that the log was cut.
  const writer =
    (level: LogLevel) =>
    (...args: unknown[]): void => {
      if (entries > MAX_LOG_ENTRIES || characters > MAX_LOG_CHARACTERS) return;
      const text = withoutMediaData(format(args)).slice(0, MAX_LOG_CHARACTERS + 1);
      entries++;
      characters += text.length;
      bridge.send(`["log","${level}",${stringify(text)}]`);
    };
  const log = writer("log");
  const error = writer("error");
  const logElapsed = (label: unknown = "default") =>
    log(`${describe(label)}: ${Date.now() - (starts.get(label) ?? Date.now())} ms`);
  const logHeading = (...args: unknown[]) => (args.length > 0 ? log(...args) : undefined);

  return {
    log,
    error,
    info: writer("info"),
    warn: writer("warn"),
    debug: writer("debug"),
    trace: writer("debug"),
    dir: (value: unknown) => log(value),
    table: (value: unknown) => log(value),
    group: logHeading,
    groupCollapsed: logHeading,
    groupEnd() {},
    assert(holds: unknown, ...args: unknown[]) {
      if (!holds) error("Assertion failed", ...args);
    },
    count(label: unknown = "default") {
      counts.set(label, (counts.get(label) ?? 0) + 1);
      log(`${describe(label)}: ${counts.get(label)}`);
    },
    time: (label: unknown = "default") => void starts.set(label, Date.now()),
    timeLog: logElapsed,
    timeEnd: logElapsed,
  };
}
