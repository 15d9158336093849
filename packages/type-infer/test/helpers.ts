import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { onTestFinished } from "vitest";
import { createTypeStore } from "../src/store.js";

const ajv = addFormats(
  new Ajv2020({ allowUnionTypes: true, ownProperties: true, code: { optimize: false } }),
);

export const validatorOf = (schema) => ajv.compile(schema);

export const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "type-infer-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const key = { server: "crm", tool: "list", fingerprint: "f1" };

export const keyFor = (identity, tool, definition = 0) => ({
  server: "crm",
  tool,
  fingerprint: `${identity}:${definition}`,
});

export const known = (types, keys) => keys.filter((each) => types.schema(each));

export const fieldsIn = (directory) =>
  Object.keys(createTypeStore({ directory }).schema(key).properties);
