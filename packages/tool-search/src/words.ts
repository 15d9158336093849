import { stemmer } from "stemmer";

/** Letters and digits of any script: all but ASCII marks, symbols, emoji and CJK punctuation. */
const TOKEN = /[\dA-Za-z\xc0-\u1fff\u3040-\ud7ff\uf900-\ufdff\uff10-\uff19\uff21-\uff9f]+/g;
// An acronym with its plural (`URLs`), a word, an acronym before a word (`HTTPServer`), a number.
const ASCII_WORD =
  /[A-Z]{2,}s(?![a-z])|[A-Z]?[a-z]+(?:\d+[a-z]?(?![a-z]))?|[A-Z]+(?![a-z])\d*|\d+/g;
const NOT_ASCII = /[^\0-\x7f]/;
/** Thai and its neighbours, kana, Han and Hangul. Captured, so that `split` keeps the runs. */
const UNSPACED_RUN = /([\u0e00-\u0eff\u3040-\ud7ff\uf900-\ufaff]+)/;

export const isUnspaced = (word: string): boolean => UNSPACED_RUN.test(word);

export const splitTokens = (text: string): string[] => text.match(TOKEN) ?? [];

/** Splits prose and identifiers alike into words, in their original case. */
export const splitWords = (text: string): string[] => splitTokens(text).flatMap(wordsOfToken);

export function wordsOfToken(token: string): string[] {
  if (!NOT_ASCII.test(token)) return token.match(ASCII_WORD) ?? [];
  const unaccented = token
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC");
  return unaccented.split(UNSPACED_RUN).flatMap((run) => {
    if (isUnspaced(run)) return characterPairs(run);
    return NOT_ASCII.test(run) ? run : (run.match(ASCII_WORD) ?? []);
  });
}

/** Scripts without spaces are matched by overlapping pairs of characters. */
function characterPairs(run: string): string[] {
  const characters = [...run];
  if (characters.length === 1) return characters;
  return characters.slice(1).map((character, index) => characters[index] + character);
}

const STOP_WORDS = new Set(
  `a about after all also am an and any anything are as at be been before being but by can could did
  do does each every for from had has have he her here his how i if in into is it its just let may me
  might must my need needs of on one or our please s she should so some something such t than that
  the their them then there these they this those to up us using via want wants was we were what when
  where whether which while who whom whose why will with within would you your`.split(/\s+/),
);

/** Porter's rules miss these forms. */
const IRREGULAR = new Map(
  Object.entries({
    children: "child",
    people: "person",
    indices: "index",
    statuses: "status",
    aliases: "alias",
    analysis: "analyze",
    analyse: "analyze",
    ran: "run",
    sent: "send",
    wrote: "write",
    written: "write",
    made: "make",
    built: "build",
    found: "find",
    deployment: "deploy",
    deployments: "deploy",
    creation: "create",
  }),
);
/** Stemming would merge each of these with a word that means something else. */
const UNSTEMMED =
  /^(?:news|setting|rating|meeting|booking|product|organization|general|customer)s?$/;

/** The form under which a word is indexed, or "" for one too common to mean anything. */
export function termOf(word: string): string {
  const lower = word.toLowerCase();
  if (STOP_WORDS.has(lower)) return "";
  if (UNSTEMMED.test(lower)) return lower.replace(/s?$/, "s");
  return stemmer(IRREGULAR.get(lower) ?? lower.replace(/(?<=.{4}[cdhknt])ly$/, ""));
}
