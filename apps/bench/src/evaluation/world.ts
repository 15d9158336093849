import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readJsonLines } from "./json-lines.js";
import { files } from "./seed/files.js";
import { type Graph, graph } from "./seed/graph.js";
import type { HelpdeskWrite } from "./seed/helpdesk.js";

/** Everything that a tool can change. */
export interface World extends Graph {
  files: Record<string, string>;
  helpdeskWrites: HelpdeskWrite[];
}

export const worldPaths = (scratch: string) => ({
  files: join(scratch, "files"),
  graph: join(scratch, "memory.jsonl"),
  helpdeskWrites: join(scratch, "helpdesk.jsonl"),
});

export function seedWorld(): World {
  return structuredClone({ files, ...graph, helpdeskWrites: [] });
}

export function buildWorld(scratch: string): void {
  const paths = worldPaths(scratch);
  for (const [name, content] of Object.entries(files)) {
    const path = join(paths.files, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
  const lines = [
    ...graph.entities.map((entity) => ({ type: "entity", ...entity })),
    ...graph.relations.map((relation) => ({ type: "relation", ...relation })),
  ];
  writeFileSync(paths.graph, lines.map((line) => JSON.stringify(line)).join("\n"));
  writeFileSync(paths.helpdeskWrites, "");
}

/** From the disk, not through the servers. */
export function readWorld(scratch: string): World {
  const paths = worldPaths(scratch);
  const lines = readJsonLines<{ type: string }>(paths.graph);
  const ofType = <Item>(wanted: string) =>
    lines.flatMap(({ type, ...item }) => (type === wanted ? [item as Item] : []));
  const contents = readdirSync(paths.files, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(paths.files, name)).isFile())
    .map((name) => [name.replaceAll(sep, "/"), readFileSync(join(paths.files, name), "utf8")]);
  return {
    files: Object.fromEntries(contents),
    entities: ofType("entity"),
    relations: ofType("relation"),
    helpdeskWrites: readJsonLines(paths.helpdeskWrites),
  };
}

/** The parts that differ. Order, the layout of JSON and a file's last line end do not count. */
export function differences(actual: World, expected: World): string[] {
  const names = new Set([actual, expected].flatMap(({ files }) => Object.keys(files)));
  const lists = ["entities", "relations", "helpdeskWrites"] as const;
  const unordered = (items: object[]) => items.map((item) => JSON.stringify(item)).sort();
  return [
    ...[...names].filter(
      (name) => !isDeepStrictEqual(meaningOf(actual, name), meaningOf(expected, name)),
    ),
    ...lists.filter(
      (list) => !isDeepStrictEqual(unordered(actual[list]), unordered(expected[list])),
    ),
  ];
}

function meaningOf({ files }: World, name: string): unknown {
  const text = files[name]?.trimEnd();
  try {
    return text && name.endsWith(".json") ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}
