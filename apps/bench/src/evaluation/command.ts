// What the two drivers share.

export function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new Error(`Nothing was sent, as this is not JSON: ${(error as Error).message}`);
  }
}

export function parseObject(json: string): object {
  const value = parse(json);
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value;
  throw new Error("Nothing was sent: the arguments must be a JSON object.");
}

/** Prints what a command gives, or why it failed. */
export async function runCommand(main: () => Promise<string>): Promise<void> {
  try {
    console.log(await main());
  } catch (error) {
    console.error((error as Error).message);
    process.exitCode = 1;
  }
}

/** A script may be given bare, which spares the model a layer of quoting. */
export function argumentsOf(tool: string, stdin: string): Record<string, unknown> {
  const isCode = tool === "execute_mcp_script" && !/^\{\s*"/.test(stdin);
  return isCode ? { code: stdin } : { ...parseObject(stdin || "{}") };
}
