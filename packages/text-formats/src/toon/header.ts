const HEADER =
  /^ {0,200}(?:- )?(?:[\w.]{0,100}|"[^"\n]{0,100}")\[(\d{1,9}):?([|\t]?)\](\{[^\n]*\})?:(.*)$/gm;

/** Where the first array header of TOON is, or -1. YAML would read it as a key. */
export function findToonHeader(text: string): number {
  if (!text.includes("]:") && !text.includes("]{")) return -1;
  for (const { 1: count, 2: delimiter, 3: fields, 4: items = "", index } of text.matchAll(HEADER)) {
    // In "sshd[412]: started" and "hosts[0]: a", the number is not a count.
    const cells = items.replace(/"[^"]*"/g, "_").split(delimiter || ",");
    if (fields || !items.trim() || cells.length === Number(count)) return index;
  }
  return -1;
}
