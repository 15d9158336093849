import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { parseSync, Visitor } from "rolldown/utils";
import { expect, test } from "vitest";
import { APP, ROOT, readManifest } from "../scripts/workspace.mjs";
import { LIBRARIES, packageOf, runtimeDependencies } from "./workspace.js";

const app = readManifest(APP);

/** `f` in `f`, `chunk.f` and `(0, chunk.f)`, less the suffix that a bundler adds to tell names apart. */
function nameOf(node) {
  if (node.type === "SequenceExpression") return nameOf(node.expressions.at(-1));
  return (node.property ?? node).name?.replace(/\$\d+$/, "");
}

/** `require`, `createRequire(…)`, and the `resolve` of either. */
function isRequire(node) {
  if (node.type === "CallExpression") return nameOf(node.callee) === "createRequire";
  if (node.type === "MemberExpression") return nameOf(node) === "resolve" && isRequire(node.object);
  return nameOf(node) === "require";
}

/** The packages that the built app loads, also through a function that hands its argument on. */
function loadedPackages() {
  const calls = [];
  const loaders = new Set();
  const specifiers = [];
  const textOf = (node) => node?.quasis?.[0].value.cooked ?? node?.value;
  for (const name of readdirSync(join(APP, "dist")).filter((file) => file.endsWith(".js"))) {
    const text = readFileSync(join(APP, "dist", name), "utf8");
    const enclosing = [];
    new Visitor({
      FunctionDeclaration: (node) => enclosing.push(node),
      "FunctionDeclaration:exit": () => enclosing.pop(),
      ImportExpression: ({ source }) => specifiers.push(textOf(source)),
      CallExpression({ callee, arguments: [first] }) {
        calls.push({ callee, text: textOf(first) });
        const owner = enclosing.at(-1);
        if (isRequire(callee) && first?.name && first.name === owner?.params[0]?.name)
          loaders.add(nameOf(owner.id));
      },
    }).visit(parseSync(name, text, { preserveParens: false }).program);
  }
  for (const { callee, text } of calls)
    if (isRequire(callee) || loaders.has(nameOf(callee))) specifiers.push(text);
  const bare = specifiers.filter((text) => text && !text.startsWith(".") && !isBuiltin(text));
  return [...new Set(bare.map(packageOf))].sort();
}

test("the built app loads every package that it declares, and no other", () => {
  expect(loadedPackages()).toEqual(Object.keys(runtimeDependencies(app)).sort());
});

test("the app asks for the versions that the libraries inside it ask for", () => {
  const ours = runtimeDependencies(app);
  const mismatches = LIBRARIES.flatMap(({ id, manifest }) =>
    Object.entries(runtimeDependencies(manifest))
      // As a peer, the app accepts later versions than the one that a library pins.
      .filter(([name, range]) => name in ours && ![range, `^${range}`].includes(ours[name]))
      .map(([name, range]) => `${id} needs ${name}@${range}`),
  );
  expect(mismatches).toEqual([]);
});

test("the root, which a git URL installs, is in step with the app", () => {
  const root = readManifest(ROOT);
  const shared = ["version", "engines", "dependencies", "peerDependencies", "peerDependenciesMeta"];
  for (const field of shared) expect(root[field], field).toEqual(app[field]);
  const fromRoot = (path) => `apps/mcp-script/${path}`;
  expect(root.bin).toEqual({ "mcp-script": fromRoot(app.bin["mcp-script"]) });
  expect(root.files).toEqual(expect.arrayContaining(app.files.map(fromRoot)));
});
