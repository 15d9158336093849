// `parse` and `format`. A format's code enters the sandbox at its first use, and runs on the script's limits.
import type { GuestHost } from "@x/sandbox";
import type { GuestFormat } from "@x/text-formats/guest";

type Role = "parse" | "format";
type Format = Record<Role, (...args: unknown[]) => unknown>;

const NAMES: Record<Role, GuestFormat[]> = {
  parse: ["json", "csv", "table", "yaml", "xml", "toon"],
  format: ["csv", "yaml"],
};

// biome-ignore lint/security/noGlobalEval: evaluates our own readers, inside the sandbox.
const evaluate = eval;

export function createFormats(host: GuestHost): Record<Role, object> {
  const loaded: Partial<Record<GuestFormat, Format>> = Object.create(null);

  const functionOf =
    (role: Role, name: GuestFormat) =>
    (...args: unknown[]) => {
      loaded[name] ??= evaluate(host.callBlocking("format", { name }) as string) as Format;
      try {
        return loaded[name][role](...args);
      } catch (error) {
        // A stack holds only the latest frames, and the script's line may not be among a reader's.
        if (error instanceof Error) error.stack = `${new Error(error.message).stack}`;
        throw error;
      }
    };
  const group = (role: Role) =>
    Object.fromEntries(NAMES[role].map((name) => [name, functionOf(role, name)]));
  return { parse: group("parse"), format: group("format") };
}
