import { stemmer } from "stemmer";

const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}ー";
// An acronym with its plural (`URLs`), a word, an acronym before a word (`HTTPServer`), a number.
const ASCII_WORD =
  /[A-Z]{2,}s(?![a-z])|[A-Z]?[a-z]+(?:\d+[a-z]?(?![a-z]))?|[A-Z]+(?![a-z])\d*|\d+/g;
const NOT_ASCII = /[^\0-\x7f]/;
// Dashes, quotes, arrows and emoji, which are most of what is not ASCII in English text.
const MAYBE_LETTER = /[^\0-\xbf\u2000-\u2bff\ud800-\udfff\ufe0f]/;

let scripts: { runs: RegExp; unspaced: RegExp } | undefined;

/** Splits prose and identifiers alike into words, in their original case. */
export function splitWords(text: string): string[] {
  if (!MAYBE_LETTER.test(text)) return text.match(ASCII_WORD) ?? [];
  // Unicode classes take milliseconds to compile.
  scripts ??= {
    runs: new RegExp(`[${UNSPACED}]+|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+`, "gu"),
    unspaced: new RegExp(`^[${UNSPACED}]`, "u"),
  };
  const { runs, unspaced } = scripts;
  const unaccented = text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC");
  return (unaccented.match(runs) ?? []).flatMap((run) => {
    if (unspaced.test(run)) return characterPairs(run);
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
  the their them then there these they this those to us using via want wants was we were what when
  where whether which while who whom whose why will with within would you your`.split(/\s+/),
);

/** Porter's rules miss these forms, or merge them with an unrelated word. */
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
const UNSTEMMED =
  /^(?:news|setting|rating|meeting|booking|product|organization|general|customer)s?$/;

/** The form under which a word is indexed, or "" for one too common to mean anything. */
export function termOf(word: string): string {
  const lower = word.toLowerCase();
  if (STOP_WORDS.has(lower)) return "";
  if (UNSTEMMED.test(lower)) return lower.replace(/s?$/, "s");
  return stemmer(IRREGULAR.get(lower) ?? lower);
}

export function termsOf(text: string): string[] {
  return splitWords(text).map(termOf).filter(Boolean);
}
