// Prints the CPU time that each reader takes for 1 MB on QuickJS, within the default memory.
import { encode } from "@toon-format/toon";
import { DEFAULT_LIMITS } from "@x/sandbox";
import { createQuickJSSandbox } from "@x/sandbox-quickjs";
import { sourceOf } from "../dist/guest.js";
import { format } from "../dist/index.js";
import { products, untrusted, WRITERS } from "../test/texts.mjs";

const FORMS = [
  ["JSON in tags", "json", (rows) => untrusted(JSON.stringify(rows))],
  ["JSON Lines", "json", WRITERS.jsonLines],
  ["Python literal", "json", WRITERS.python],
  ["CSV", "csv", format.csv],
  ["Markdown table", "table", WRITERS.markdown],
  ["HTML table", "table", WRITERS.html],
  ["XML", "xml", WRITERS.xml],
  ["YAML", "yaml", format.yaml],
  ["TOON table", "toon", encode],
];

const sandbox = createQuickJSSandbox();
const limits = { ...DEFAULT_LIMITS, cpuMs: 20_000 };
for (const [label, name, write] of FORMS) {
  const count = Math.round((10_000 * 2 ** 20) / write(products(10_000)).length);
  const code = `(text) => void ${await sourceOf(name)}.parse(text)`;
  const job = { code, data: JSON.stringify(write(products(count))), limits };
  const times = [];
  for (let run = 0; run < 5; run++) {
    const { ok, error, usage } = await sandbox.run(job);
    if (!ok) throw new Error(`${label}: ${error.message}`);
    times.push(Math.round(usage.cpuMs));
  }
  console.log(`${label}: ${times.sort((a, b) => a - b)[2]} ms`);
}
await sandbox.close();
