import { createHash } from "node:crypto";
import { credentialsIn, namesCredential } from "./secrets.js";
import type { ServerSpec } from "./types.js";

export const digest = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 24);

function withoutCredentials(args: string[]): string[] {
  return args.map((arg, index) =>
    credentialsIn(args.slice(Math.max(0, index - 1), index + 1)).reduce((text, credential) => {
      const at = text.lastIndexOf(credential);
      return at < 0 ? text : text.slice(0, at) + text.slice(at + credential.length);
    }, arg),
  );
}

export function identityOf(spec: ServerSpec): string {
  return spec.transport === "stdio"
    ? digest([spec.command, withoutCredentials(spec.args), spec.cwd])
    : digest(withoutCredentials([spec.url]));
}

/** One program can offer other tools under other settings. */
export function catalogKey(name: string, spec: ServerSpec): string {
  const settings = Object.entries(spec.transport === "stdio" ? spec.env : spec.headers)
    .filter(([key]) => !namesCredential(key))
    .map(([key, value]) => [key, ...withoutCredentials([value])])
    .sort();
  return digest([name, identityOf(spec), settings, spec.protocol ?? "auto"]);
}
