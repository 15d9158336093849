/** The folder of real tool lists and responses. Without one, says that `what` is skipped. */
export function corpusFolder(what = "This suite"): string | undefined {
  const folder = process.env.MCP_SCRIPT_CORPUS;
  if (folder) return folder;
  console.log(`${what} is skipped: set MCP_SCRIPT_CORPUS to the corpus folder.\n`);
  return undefined;
}
