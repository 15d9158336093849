// A JavaScript project whose lint problems are known line by line.
import { generate } from "../../seed/draw.js";

const AREAS = ["billing", "catalog", "shipping", "search"];
const NOUNS = [
  "rates",
  "labels",
  "totals",
  "filters",
  "limits",
  "batches",
  "notices",
  "quotes",
  "rules",
];
const UNDEFINED = ["logger", "metrics", "settings", "formatMoney", "retryLimit", "tracer", "flags"];

/** A statement that breaks each rule, and no other. */
const OFFENCES: Record<string, (name: string) => string> = {
  eqeqeq: () => "if (input.count == 0) return [];",
  "no-var": () => "for (var i = 0; i < 3; i++) input.push(i);",
  "no-unused-vars": () => "const previous = input.at(-1);",
  "no-console": () => 'console.log("checking", input.length);',
  "no-undef": (name) => `input.push(${name});`,
};
const WARNINGS = ["no-console", "no-unused-vars"];

export const modules = generate("module", AREAS.length * NOUNS.length, (draw, index) => {
  const lines: string[] = [];
  const found = generate(`module${index}step`, draw.between("steps", 3, 7), (step, number) => {
    lines.push(`export function step${number + 1}(input) {`);
    const rule = step.pick("rule", Object.keys(OFFENCES));
    const name = step.pick("name", UNDEFINED);
    const hasProblem = !step.oneIn("clean", 2);
    const isSuppressed = hasProblem && step.oneIn("suppressed", 5);
    const hasReason = step.oneIn("reason", 2);
    if (isSuppressed)
      lines.push(
        `  // eslint-disable-next-line ${rule}${hasReason ? " -- the old importer relies on this" : ""}`,
      );
    if (hasProblem) lines.push(`  ${OFFENCES[rule]?.(name)}`);
    const line = lines.length;
    lines.push(
      `  return input.filter((item) => item.weight > ${step.between("weight", 1, 99)});`,
      "}",
      "",
    );
    return hasProblem ? [{ rule, name, line, isSuppressed, hasReason }] : [];
  }).flat();
  return {
    path: `src/${AREAS[index % AREAS.length]}/${NOUNS[Math.floor(index / AREAS.length)]}.js`,
    source: lines.join("\n"),
    problems: found.filter(({ isSuppressed }) => !isSuppressed),
    suppressed: found.filter(({ isSuppressed }) => isSuppressed),
  };
});

const rules = Object.fromEntries(
  Object.keys(OFFENCES).map((rule) => [rule, WARNINGS.includes(rule) ? "warn" : "error"]),
);
const config = [{ languageOptions: { globals: { console: "readonly" } }, rules }];

export const projectFiles: Record<string, string> = {
  "eslint.config.mjs": `export default ${JSON.stringify(config, null, 2)};\n`,
  ...Object.fromEntries(modules.map(({ path, source }) => [path, source])),
};
