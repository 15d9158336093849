// The same job done twice against the real servers: call by call, and as one script.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { Ledger } from "./ledger.js";
import { MAIN_SCRIPT, solveMainJob } from "./main-job.js";

const pathOf = (specifier: string) => fileURLToPath(import.meta.resolve(specifier));
const SERVERS = { crm: pathOf("./crm.js"), billing: pathOf("./billing.js") };

async function connect(args: string[], env: Record<string, string> = {}): Promise<Client> {
  const client = new Client({ name: "demo", version: "0" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  return client;
}

/** The lookup needs the id from the list, and the model does the join in its head. */
export async function withPlainMcp(): Promise<{ ledger: Ledger; answer: unknown }> {
  const ledger = new Ledger();
  const [crm, billing] = await Promise.all([connect([SERVERS.crm]), connect([SERVERS.billing])]);
  const read = async (client: Client, tool: string, args = {}) =>
    JSON.parse((await ledger.call(client, tool, args)).join(""));
  try {
    for (const client of [crm, billing]) await ledger.listTools(client);
    const lists = [await read(crm, "listCustomers"), await read(billing, "listInvoices")] as const;
    return {
      ledger,
      answer: await solveMainJob(...lists, (id) => read(crm, "getCustomerById", { id })),
    };
  } finally {
    await Promise.all([crm.close(), billing.close()]);
  }
}

/** From an empty state folder, so nothing has been learned before. */
export async function withMcpScript(): Promise<{
  ledger: Ledger;
  description: string;
  blocks: string[];
}> {
  const ledger = new Ledger();
  const home = await mkdtemp(join(tmpdir(), "mcp-script-demo-"));
  const entries = Object.entries(SERVERS).map(([name, path]) => [
    name,
    { command: process.execPath, args: [path] },
  ]);
  await writeFile(
    join(home, "config.json"),
    JSON.stringify({ mcpServers: Object.fromEntries(entries) }),
  );
  const client = await connect(
    [pathOf("mcp-script/bin/mcp-script.js"), "serve", "--log-level", "warn"],
    { MCP_SCRIPT_HOME: home },
  );
  try {
    const [tool] = await ledger.listTools(client);
    const blocks = await ledger.call(client, "execute_mcp_script", { code: MAIN_SCRIPT });
    return { ledger, description: tool?.description ?? "", blocks };
  } finally {
    await client.close();
    await rm(home, { recursive: true, force: true });
  }
}
