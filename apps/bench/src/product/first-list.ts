import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

const GREETING = {
  protocolVersion: "2025-11-25",
  capabilities: {},
  clientInfo: { name: "bench", version: "1" },
};

/** Milliseconds from starting a server to its first list of tools. Its exit is waited for, but not timed. */
export async function timeFirstList(args: string[], env: Record<string, string>): Promise<number> {
  const start = performance.now();
  const child = spawn(process.execPath, args, { env, stdio: ["pipe", "pipe", "ignore"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message: object) =>
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  send({ id: 1, method: "initialize", params: GREETING });
  await lines.next();
  send({ method: "notifications/initialized" });
  send({ id: 2, method: "tools/list" });
  const { value } = await lines.next();
  const elapsed = performance.now() - start;
  if (!(JSON.parse(value).result?.tools?.length > 0)) throw new Error(`No tools: ${value}`);
  child.stdin.end();
  await once(child, "exit");
  return elapsed;
}
