import { deepStrictEqual } from "node:assert";
import { withMcpScript, withPlainMcp } from "./both-ways.js";
import { MAIN_SCRIPT } from "./main-job.js";

const ours = await withMcpScript();
const plain = await withPlainMcp();
deepStrictEqual(JSON.parse(ours.blocks[0] ?? "").value, plain.answer);

const row = (label: string, ...cells: (string | number)[]) =>
  label.padEnd(12) + cells.map((cell) => cell.toLocaleString("en-US").padStart(10)).join("");
const saving = (part: "turns" | "bytes" | "tokens") =>
  `${(100 * (1 - ours.ledger[part] / plain.ledger[part])).toFixed(1)}%`;

console.log(`The job: find an inactive enterprise customer, look it up by id, and total its overdue invoices.

# What the model is told

${ours.description}

# The script it sends

${MAIN_SCRIPT}

# The answer

${ours.blocks.join("\n\n")}

# The whole context: tool list, calls and results (o200k tokens)

${row("", "turns", "bytes", "tokens")}
${row("plain MCP", plain.ledger.turns, plain.ledger.bytes, plain.ledger.tokens)}
${row("mcp-script", ours.ledger.turns, ours.ledger.bytes, ours.ledger.tokens)}
${row("saved", saving("turns"), saving("bytes"), saving("tokens"))}`);
