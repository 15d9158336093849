// Everything that puts untrusted text into declarations.

const PLAIN_KEY = /^[A-Za-z_$][\w$]*$/;
/** Controls, line separators and the marks that reorder text on screen. */
const UNPRINTABLE = "\\0-\\x1f\\x7f-\\x9f\\u2028-\\u202e\\u2066-\\u2069";
const UNPRINTABLES = new RegExp(`[${UNPRINTABLE}]`, "g");
/** A run of blanks and unprintables, other than a single space. */
const ODD_GAPS = new RegExp(`(?:[${UNPRINTABLE}]| [ ${UNPRINTABLE}])[ ${UNPRINTABLE}]*`, "g");
/** The compiler obeys a comment line that starts like this. */
const DIRECTIVE = "@ts-";

export function stringLiteral(value: string): string {
  return JSON.stringify(value).replace(UNPRINTABLES, unicodeEscape);
}

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function propertyKey(name: string): string {
  return PLAIN_KEY.test(name) ? name : stringLiteral(name);
}

/** Makes prose fit for a comment: printable, with single spaces and single line feeds. */
export function tidy(text: string): string {
  const tidied = text.replace(ODD_GAPS, closeGap).trim();
  return tidied.includes(DIRECTIVE) ? tidied.replaceAll(DIRECTIVE, "@\\ts-") : tidied;
}

function closeGap(gap: string): string {
  return gap.includes("\n") ? "\n" : " ";
}

/** A comment that can stand inside a line. `note` must be tidy. */
export function blockComment(note: string): string {
  return `/* ${note.replaceAll("*/", "*\\/")} */`;
}

/** A comment that nothing may follow on its line. `note` must be tidy. */
export function lineComment(note: string): string {
  return note.includes("\n") ? blockComment(note) : `// ${note}`;
}

/** At most `limit` characters, ending in an ellipsis if any were cut. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const space = text.lastIndexOf(" ", limit - 1);
  const kept = text.slice(0, space > limit / 2 ? space : Math.max(0, limit - 1));
  return `${kept.replace(/[\ud800-\udbff]$/, "")}…`;
}
