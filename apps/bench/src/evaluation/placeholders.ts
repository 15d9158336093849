export const SCRATCH = "{{scratch}}";

/** What differs from one session to the next, and the names under which a transcript keeps it. */
export class Placeholders {
  readonly #values: Map<string, string>;

  constructor(scratch: string) {
    this.#values = new Map([[SCRATCH, scratch.replaceAll("\\", "/")]]);
  }

  /** Named after the step that gave it, so that other steps may change without renaming it. */
  add(kind: "runId" | "handle", step: number, value: string | undefined): void {
    if (value !== undefined) this.#values.set(`{{${kind}:${step}}}`, value);
  }

  hide<Json>(json: Json): Json {
    return replaceIn(
      json,
      [...this.#values].map(([name, value]) => [value, name]),
    );
  }

  fill<Json>(json: Json): Json {
    return replaceIn(json, [...this.#values]);
  }
}

function replaceIn<Json>(json: Json, pairs: [from: string, to: string][]): Json {
  const text = pairs.reduce(
    (text, [from, to]) => text.replaceAll(from, () => to),
    JSON.stringify(json),
  );
  return JSON.parse(text);
}
