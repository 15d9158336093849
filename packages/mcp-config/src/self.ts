const SHELL = /^(sh|bash|zsh|dash|fish|cmd|powershell|pwsh)$/;

/** Programs that run another one, named in their arguments, on this machine. */
const LAUNCHER =
  /^(node|nodejs|npx|npm|pnpm|pnpx|yarn|bun|bunx|deno|tsx|corepack|env|exec|wsl|mise|volta|fnm|asdf|direnv|dotenv|op|doppler)$/;

/** Options whose value may be a folder or a package that has our name. */
const TAKES_PLACE = /^(cd|-C|-p|-w|--(prefix|dir|directory|cwd|cd|package|filter|workspace))$/;

/** Whether a command line starts `mcp-script serve`. */
export function launchesSelf(command: string, args: readonly string[]): boolean {
  const launcher = programName(command);
  const words = [command, ...args];
  const inShell = words.some((word) => SHELL.test(programName(word)));
  if (launcher === "mcp-script") return servesFrom(words, 1);
  if (!SHELL.test(launcher) && !LAUNCHER.test(launcher)) return false;
  const readings = inShell || args.includes("-c") ? [words, words.flatMap(splitWords)] : [words];
  return readings.some((line) =>
    line.some(
      (word, index) =>
        programName(word) === "mcp-script" &&
        !TAKES_PLACE.test(line[index - 1] ?? "") &&
        servesFrom(line, index + 1),
    ),
  );
}

/** Whether the first word from `start` on that is no option, nor an option's value, is `serve`. */
function servesFrom(words: readonly string[], start: number): boolean {
  let index = start;
  while (words[index]?.startsWith("-")) {
    index += /^(-c|--config|--mode|--http)$/.test(words[index] ?? "") ? 2 : 1;
  }
  return words[index] === "serve";
}

/** A path, a package specifier or a tarball, reduced to the name of the program. */
function programName(word: string): string {
  const file = word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1);
  const [name = ""] = file.slice(0, 100).toLowerCase().replace(/^npm:/, "").split(/[@#]/);
  return name.replace(/\.(m?js|exe|cmd|bat|ps1|git)$|-\d[\w.-]*\.tgz$/, "");
}

/** The words of a command line. Quotes group; a backslash is a Windows path, not an escape. */
export function splitWords(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}
