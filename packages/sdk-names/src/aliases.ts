const IDENTIFIER = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;
const NOT_IDENTIFIER_PART = /[^\p{ID_Continue}$]+/gu;

/** Names that the language reads by itself: a tool called `then` would run on `await sdk.server`. */
const IMPLICITLY_READ = new Set(["then", "toJSON", "__proto__"]);

/** Whether `name` can follow a dot. Reserved words such as `delete` can. */
export function isIdentifierName(name: string): boolean {
  return IDENTIFIER.test(name);
}

/**
 * Gives each of a set of sibling names an identifier that can follow a dot.
 * A name that is one already keeps itself, and the result does not depend on order.
 */
export function aliasesFor(names: Iterable<string>): Map<string, string> {
  const originals = new Set(names);
  const aliases = new Map<string, string>();
  const claims = new Map<string, string[]>();
  for (const name of originals) {
    if (isIdentifierName(name) && !IMPLICITLY_READ.has(name)) {
      aliases.set(name, name);
      continue;
    }
    const cleaned = clean(name);
    const rivals = claims.get(cleaned);
    if (rivals) rivals.push(name);
    else claims.set(cleaned, [name]);
  }

  const taken = new Set([...originals, ...claims.keys()]);
  for (const cleaned of [...claims.keys()].sort()) {
    const rivals = claims.get(cleaned) ?? [];
    for (const name of rivals.sort()) {
      let alias = cleaned;
      // A suffix from the name itself stays the same when other tools come and go.
      if (rivals.length > 1 || originals.has(cleaned)) {
        alias = `${cleaned}_${shortHash(name)}`;
        while (taken.has(alias)) alias += "_";
        taken.add(alias);
      }
      aliases.set(name, alias);
    }
  }
  return aliases;
}

/** The aliases that `name` has among some siblings or other: alone, and beside a look-alike. */
export function possibleAliases(name: string): [plain: string, suffixed: string] {
  const plain = clean(name);
  return [plain, `${plain}_${shortHash(name)}`];
}

function clean(name: string): string {
  const cleaned = name.replace(NOT_IDENTIFIER_PART, "_");
  if (IMPLICITLY_READ.has(cleaned)) return `${cleaned}_`;
  return isIdentifierName(cleaned) ? cleaned : `_${cleaned}`;
}

/** Four stable letters and digits for `text` (FNV-1a). Not for security. */
export function shortHash(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return ((hash >>> 0) % 36 ** 4).toString(36).padStart(4, "0");
}
