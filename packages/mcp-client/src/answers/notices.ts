// What a server says beside its data. A script gets only the data, so the answer quotes these.
import type { RawResult } from "@x/mcp-connection";
import { blocksOf, type Payload, textsOf } from "../calls/decode.js";
import { quoteStart, textOf } from "./text.js";

export const MAX_NOTICE = 400;
const EDGE_CHARACTERS = 1500;
/** In a text that the script gets whole, only word that data is missing is worth repeating. */
const INCOMPLETE =
  /\btruncated\b|\b(?:showing|returning|displaying|returned|limited to)(?: only)?(?: the)?(?: first| last| top)? \d|\bnot shown\b|\b(?:next|more) (?:page|results|rows|content)\b|\b\d+ more\b/i;
const DISTRUST = /\b(?:untrusted|unverified)\b/i;
const DIRECTIVE = /\b(?:instructions?|commands?|malicious|injection)\b/i;

export interface Notice {
  text: string;
  /** It says that the data is not all there, or is not to be trusted. */
  isUrgent: boolean;
}

const edgesOf = (text: string) =>
  text.length <= 2 * EDGE_CHARACTERS
    ? text
    : `${text.slice(0, EDGE_CHARACTERS)}…${" ".repeat(MAX_NOTICE)}…${text.slice(-EDGE_CHARACTERS)}`;

/** `isWhole`: the caller reads the data itself, and so gets all of a warning about it. */
export function noticesOf(result: RawResult, payload: Payload, isWhole: boolean): Notice[] {
  const own = textOf(payload.value)?.text;
  if (own === undefined && result.structuredContent == null) return [];
  const texts = textsOf(blocksOf(result));
  const isHidden = (text: string) =>
    result.structuredContent != null && !payload.json.includes(JSON.stringify(text).slice(1, -1));
  const notices = texts
    .filter((text) => text.length <= MAX_NOTICE && /^\s*[^\s[{]/.test(text) && isHidden(text))
    .map((text) => ({ text: JSON.stringify(text), isUrgent: INCOMPLETE.test(text) }));
  if (isWhole && own !== undefined) return notices;

  const lines = (
    own === undefined ? texts.filter((text) => !/^\s*[[{]/.test(text)) : [own]
  ).flatMap((text) => edgesOf(text).split("\n"));
  // Only at the edges, where a server puts its own words, and not in the data between.
  const outer =
    own === undefined
      ? []
      : [
          ...lines.slice(0, 2),
          ...lines
            .slice(2)
            .filter((line) => line.trim())
            .slice(-2),
        ];
  const cut = outer.find(
    (line) => line.length <= MAX_NOTICE && line !== own && INCOMPLETE.test(line),
  );
  if (cut) notices.push({ text: JSON.stringify(cut.trim()), isUrgent: true });
  const warning = lines.find((line) => DISTRUST.test(line) && DIRECTIVE.test(line));
  if (warning && !notices.some(({ text }) => DISTRUST.test(text))) {
    // Its tags have a new id in each result, and mean nothing away from the data.
    const words = warning.replace(/(<\/?[a-z-]+?)-[\da-f]{8}-[\da-f-]{27}>/g, "$1>");
    notices.push({
      text: quoteStart(words, isWhole ? 2 * MAX_NOTICE : MAX_NOTICE),
      isUrgent: true,
    });
  }
  return notices;
}
