export interface Token {
  readonly text: string;
  readonly isName: boolean;
  /** The value of a string or number literal. */
  readonly value: string | number | undefined;
  readonly startsLine: boolean;
  /** The text of a doc comment just before the token. */
  readonly doc: string | undefined;
}

const TOKEN = new RegExp(
  [
    /(?<gap>\s+|\/\/.*|\/\*[\s\S]*?\*\/)/,
    /(?<name>[\p{ID_Start}$_][\p{ID_Continue}$]*)/u,
    /(?<number>-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)/,
    /(?<string>"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')/,
    /\.\.\.|[{}[\]()<>|&,;:?]/,
  ]
    .map((part) => part.source)
    .join("|"),
  "uy",
);

/** Splits the source of a type. Throws a SyntaxError at anything that no JSON type needs. */
export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  let startsLine = false;
  let doc: string | undefined;
  TOKEN.lastIndex = 0;
  while (TOKEN.lastIndex < source.length) {
    const match = TOKEN.exec(source);
    if (!match?.groups) throw new SyntaxError("Unexpected character");
    const [text] = match;
    const { gap, name, number, string } = match.groups;
    if (gap) {
      startsLine ||= gap.includes("\n");
      if (gap.startsWith("/**"))
        doc = gap
          .slice(3, -2)
          .replace(/^[ \t]*\*/gm, "")
          .trim();
      continue;
    }
    const value = string ? unquote(string) : number ? Number(number) : undefined;
    tokens.push({ text, isName: name !== undefined, value, startsLine, doc });
    startsLine = false;
    doc = undefined;
  }
  return tokens;
}

function unquote(literal: string): string {
  const asJson = (part: string) => (part === "\\'" ? "'" : part === '"' ? '\\"' : part);
  return JSON.parse(`"${literal.slice(1, -1).replace(/\\.|"/g, asJson)}"`);
}
