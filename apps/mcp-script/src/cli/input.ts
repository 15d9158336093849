import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { parseExact } from "@x/mcp-connection";
import { UserError } from "../common/errors.js";

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission denied",
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not UTF-8 text. Save it as UTF-8",
};

/** `-` is stdin. */
export async function readText(path: string): Promise<string> {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(
      await (path === "-" ? buffer(process.stdin) : readFile(path)),
    );
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new UserError(
      `Cannot read ${path === "-" ? "stdin" : path}: ${REASONS[code] ?? message}.`,
    );
  }
}

export function parseJson(text: string, what: string): unknown {
  try {
    return parseExact(text);
  } catch (error) {
    throw new UserError(`${what} is not valid JSON: ${(error as Error).message}`);
  }
}
