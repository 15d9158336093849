/** These can follow a dot, but cannot name a constant or a type. */
export const RESERVED_WORDS = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval
  export extends false finally for function if implements import in instanceof interface let new null
  package private protected public return static super switch this throw true try typeof var void
  while with yield`.split(/\s+/),
);

/** These cannot name a type either. */
export const TYPE_WORDS = new Set(
  `any as bigint boolean infer keyof never number object readonly string symbol undefined unique
  unknown Function Record`.split(/\s+/),
);
