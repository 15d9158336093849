// Builds dist/page: the HTML, the styles, the page's scripts and the completion worker.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { build } from "rolldown";

const OUT = "dist/page";
const read = (...path) => readFileSync(join(...path), "utf8");

const wrapper = createRequire(import.meta.url).resolve("@typescript/typescript6");
const compilerFolder = dirname(createRequire(wrapper).resolve("@typescript/old"));

/** The declarations of the language's built-ins, as one text. */
function standardLibrary(names) {
  const texts = [];
  // A set is iterated through what is added to it meanwhile.
  for (const name of names) {
    const text = read(compilerFolder, `lib.${name}.d.ts`);
    for (const [, needed] of text.matchAll(/<reference lib="(.+?)"/g)) names.add(needed);
    texts.push(text.replace(/\/\*[\s\S]*?\*\/|^\/\/\/.*/gm, "").replace(/\s*\n\s*/g, "\n"));
  }
  return texts.join("");
}

const bundle = (input, options) =>
  build({
    input,
    platform: "browser",
    ...options,
    output: { dir: OUT, minify: true, chunkFileNames: "[name].js", comments: false },
  });

rmSync(OUT, { recursive: true, force: true });
cpSync("src/static", OUT, { recursive: true });
const styles = readdirSync("src/styles").map((file) => read("src/styles", file));
writeFileSync(join(OUT, "styles.css"), styles.join("\n"));
const bundles = await Promise.all([
  bundle("src/main.tsx"),
  bundle("src/editor/completion-worker.ts", {
    treeshake: false,
    transform: {
      define: { STANDARD_LIBRARY: JSON.stringify(standardLibrary(new Set(["es2023"]))) },
    },
  }),
]);

const libraries = bundles
  .flatMap(({ output }) => output.flatMap((chunk) => chunk.moduleIds ?? []))
  .flatMap((id) => /^[^\0]*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? []);
const notices = [...new Set(libraries)].map((folder) => {
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|ThirdPartyNotice)/i.test(file));
  const { name } = JSON.parse(read(folder, "package.json"));
  return [`# ${name}`, ...files.map((file) => read(folder, file))].join("\n\n");
});
writeFileSync(join(OUT, "licenses.txt"), notices.join("\n\n"));
