import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { encode } from "gpt-tokenizer/encoding/o200k_base";

/** Everything that passes through a model's context in one job, each piece counted once. */
export class Ledger {
  turns = 0;
  bytes = 0;
  tokens = 0;

  async listTools(client: Client): Promise<{ description?: string | undefined }[]> {
    const { tools } = await client.listTools();
    this.#add(JSON.stringify(tools));
    return tools;
  }

  /** Returns the text blocks of the result, which is what a model reads. */
  async call(client: Client, name: string, args: Record<string, unknown>): Promise<string[]> {
    const { content } = await client.callTool({ name, arguments: args });
    const texts = (content as { text: string }[]).map(({ text }) => text);
    this.turns++;
    for (const text of [JSON.stringify({ name, arguments: args }), ...texts]) this.#add(text);
    return texts;
  }

  #add(text: string): void {
    this.bytes += Buffer.byteLength(text);
    this.tokens += encode(text).length;
  }
}
