/**
 * Deno gives `globalThis.Error.prepareStackTrace` objects of its own realm, and frames of its own code.
 * So neither name can be replaced, and the function there lets only text of `visibleFiles` out.
 */
export function ownStackTraces(visibleFiles: string[]): void {
  const isVisible: Record<string, true> = Object.create(null);
  for (const file of visibleFiles) isVisible[file] = true;

  function prepareStackTrace(error: Error, sites: NodeJS.CallSite[]): string {
    let text = "";
    // Uses no array method or iterator: one that a script had replaced would be handed the sites.
    try {
      text = `${error.name}: ${error.message}`;
      for (let i = 0; i < sites.length; i++) {
        const site = sites[i];
        const file = site?.getFileName();
        if (!site || !file || !isVisible[file]) continue;
        const place = `${file}:${site.getLineNumber()}:${site.getColumnNumber()}`;
        text += `\n    at ${site.getFunctionName() ?? "<anonymous>"} (${place})`;
      }
    } catch {
      // The stack ran out, perhaps in Deno's realm. The frames so far will do.
    }
    return text;
  }

  // Assignments are ignored, so that strict code that makes one still runs.
  const read = { get: () => prepareStackTrace, set() {}, configurable: false };
  Object.defineProperty(Error, "prepareStackTrace", read);
  Object.defineProperty(globalThis, "Error", { writable: false, configurable: false });
}
