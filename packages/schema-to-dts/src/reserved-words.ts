const RESERVED = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval
  export extends false finally for function if implements import in instanceof interface let new null
  package private protected public return static super switch this throw true try typeof var void
  while with yield`.split(/\s+/),
);

const TYPE_WORDS = new Set(
  `any as bigint boolean infer keyof never number object readonly string symbol undefined unique
  unknown Function Record`.split(/\s+/),
);

/** Whether `name` can follow a dot but cannot name a constant. */
export function isReservedWord(name: string): boolean {
  return RESERVED.has(name);
}

export function isReservedTypeName(name: string): boolean {
  return RESERVED.has(name) || TYPE_WORDS.has(name);
}
