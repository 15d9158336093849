/** Host functions by server and name. Arguments and results are JSON values. */
export type Tools = Record<string, Record<string, (args: unknown) => Promise<unknown>>>;

/** One way to run a script, with its default settings and a fresh sandbox for every run. */
export interface Engine {
  /** How a script written for this engine refers to a tool. */
  toolReference(server: string, tool: string): string;
  /** Runs the body of an async function and gives what it returns. Throws if the script fails. */
  run(code: string): Promise<unknown>;
  close?(): Promise<void>;
}

export const flatName = (server: string, tool: string): string => `${server}_${tool}`;

/** For engines that know nothing of servers. */
export function flatTools(tools: Tools) {
  return Object.entries(tools).flatMap(([server, members]) =>
    Object.entries(members).map(([tool, execute]) => ({ name: flatName(server, tool), execute })),
  );
}
