import { isDeepStrictEqual } from "node:util";
import { ConfigError, quote } from "../errors.js";
import type { KeyPath } from "../types.js";
import { fieldsOf, isFields, listOf, valueAt } from "../values.js";
import { addJsonMembers, removeJsonKeys } from "./json-edit.js";
import { parseSource, type Source, withoutBom } from "./source.js";
import { addTomlTables, removeTomlKeys } from "./toml-edit.js";

export interface Change {
  remove: KeyPath[];
  /** Keys for the object, or items for the array, at `at`. */
  add: { at: KeyPath; members: object }[];
}

/** The file's text with `change` made. Throws unless the result reads back as exactly that. */
export function editText(source: Source, fileText: string, change: Change): string {
  const touched = [...change.remove, ...change.add.map(({ at }) => at)];
  const repeated = source.repeatedKeys.find((key) =>
    touched.some((path) => key.every((part, index) => part === path[index])),
  );
  if (repeated) {
    throw new ConfigError(
      "INVALID",
      `${source.where(repeated)}: ${quote(String(repeated.at(-1)))} appears more than once. Rename or merge them, then try again.`,
    );
  }
  const [remove, add] =
    source.format === "toml" ? [removeTomlKeys, addTomlTables] : [removeJsonKeys, addJsonMembers];
  const original = withoutBom(fileText);
  try {
    const edited = change.add.reduce(
      (text, { at, members }) => add(text, at, members),
      remove(original, change.remove),
    );
    const { document } = parseSource(source.path, edited);
    if (isDeepStrictEqual(document, expectedDocument(source, change))) {
      return fileText.slice(0, fileText.length - original.length) + edited;
    }
  } catch {
    // A layout that these edits cannot handle, such as one inline TOML table for all servers.
  }
  throw new ConfigError(
    "UNWRITABLE",
    `${source.path} is laid out in a way that cannot be edited safely, and was left as it is. Add the entry yourself.`,
  );
}

function expectedDocument({ document }: Source, { remove, add }: Change): unknown {
  const update = (value: unknown, at: KeyPath, change: (old: unknown) => unknown): unknown => {
    const [key, ...rest] = at;
    if (key === undefined) return change(value);
    return { ...fieldsOf(value), [key]: update(fieldsOf(value)[key], rest, change) };
  };
  let expected: unknown = document;
  for (const path of remove) {
    const removed = valueAt(document, path);
    expected = update(expected, path.slice(0, -1), (list) =>
      isFields(list)
        ? Object.fromEntries(Object.entries(list).filter(([key]) => key !== path.at(-1)))
        : listOf(list).filter((item) => item !== removed),
    );
  }
  for (const { at, members } of add) {
    expected = update(expected, at, (old) =>
      Array.isArray(members) ? [...listOf(old), ...members] : { ...fieldsOf(old), ...members },
    );
  }
  return expected;
}
