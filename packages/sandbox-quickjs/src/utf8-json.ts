const LONE_SURROGATES = /\p{Surrogate}/gu;

/** JSON text as UTF-8, which has no lone surrogates. In JSON they can only be in a string, so they are escaped. */
export function toUtf8Json(json: string): Buffer<ArrayBuffer> {
  const escapeUnit = (unit: string) => `\\u${unit.charCodeAt(0).toString(16)}`;
  return Buffer.from(json.isWellFormed() ? json : json.replace(LONE_SURROGATES, escapeUnit));
}
