import { createHash } from "node:crypto";

/** Choices that depend only on a record's key and the field's name, so they are the same everywhere. */
export function drawsFor(key: string) {
  const between = (field: string, min: number, max: number) =>
    min +
    (createHash("sha256").update(`${key}.${field}`).digest().readUInt32BE() % (max - min + 1));
  return {
    between,
    oneIn: (field: string, odds: number) => between(field, 1, odds) === 1,
    pick: <Item>(field: string, items: readonly Item[]) =>
      items[between(field, 0, items.length - 1)] as Item,
  };
}

export type Draws = ReturnType<typeof drawsFor>;

export function generate<Item>(
  kind: string,
  length: number,
  make: (draw: Draws, index: number) => Item,
): Item[] {
  return Array.from({ length }, (_, index) => make(drawsFor(`${kind}${index}`), index));
}

export function addMinutes(time: string, minutes: number): string {
  return new Date(Date.parse(time) + minutes * 60_000).toISOString().replace(".000", "");
}
