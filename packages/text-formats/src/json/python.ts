import { exactNumber } from "../text/values.js";

const CALL =
  /(?:decimal\.|uuid\.)?(Decimal|UUID)\('([\w.+-]{1,200})'\)|(?:datetime\.)?(datetime|date|time)\((\d{1,6}(?:, \d{1,6}){1,6})(?:, tzinfo=([^()]{1,40}(?:\((?:[^()]|\([^()]{0,60}\)){0,80}\))?))?\)|set\(\)/y;
const UTC =
  /^(?:(?:datetime\.)?(?:timezone\.utc|UTC)|<UTC>|tzutc\(\)|TzInfo\((?:UTC|0)\))$|ZoneInfo\(key='(?:Etc\/)?UTC'\)$/;
const OFFSET =
  /^(?:datetime\.)?timezone\((?:datetime\.)?timedelta\((?:days=(-1), )?seconds=(\d+)\)/;

const pad = (number = 0, length = 2) => String(number).padStart(length, "0");
const dateOf = ([year, month, day]: number[]) => `${pad(year, 4)}-${pad(month)}-${pad(day)}`;
const timeOf = ([hour, minute, second, micro]: number[]) =>
  `${pad(hour)}:${pad(minute)}:${pad(second)}${micro ? `.${pad(micro, 6)}` : ""}`;

/** A named zone's offset depends on the date and on a database, so it is not read. */
function offsetOf(zone: string | undefined): string | undefined {
  if (zone === undefined) return "";
  if (UTC.test(zone)) return "+00:00";
  const [, days = 0, seconds] = OFFSET.exec(zone) ?? [];
  const minutes = Number(days) * 1440 + Number(seconds) / 60;
  if (!Number.isInteger(minutes)) return undefined;
  const size = Math.abs(minutes);
  return `${minutes < 0 ? "-" : "+"}${pad(Math.floor(size / 60))}:${pad(size % 60)}`;
}

/** The objects that database drivers leave in a printed row. Times become ISO 8601 text. */
export function readPythonCall(
  text: string,
  at: number,
): { value: unknown; end: number } | undefined {
  CALL.lastIndex = at;
  const match = CALL.exec(text);
  if (!match) return undefined;
  const [, wrapper, content = "", kind, numbers, zone] = match;
  const end = CALL.lastIndex;
  if (wrapper === "UUID") return { value: content, end };
  if (wrapper) {
    const isHuge = /^-?\d{16,}\./.test(content);
    return { value: isHuge ? content : exactNumber(content), end };
  }
  if (!numbers) return { value: [], end };
  const parts = numbers.split(", ").map(Number);
  const offset = offsetOf(zone);
  if (offset === undefined || (kind !== "time" && parts.length < 3)) return undefined;
  if (kind === "date") return { value: dateOf(parts), end };
  const value = kind === "time" ? timeOf(parts) : `${dateOf(parts)}T${timeOf(parts.slice(3))}`;
  return { value: value + offset, end };
}
