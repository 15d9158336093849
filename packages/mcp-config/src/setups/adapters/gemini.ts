// Where Gemini CLI keeps servers, and which it starts. https://geminicli.com/docs/tools/mcp-server
import { dirname, join, resolve } from "node:path";
import { fieldsOf, valueAt } from "../../values.js";
import { ancestors, type HostFiles, realPath } from "../files.js";
import type { HostServer, HostView, Machine, Setup } from "../types.js";
import {
  ADMINISTERED,
  flagValues,
  frontMatters,
  hookGuard,
  type Layer,
  layerReader,
  merged,
  namedBy,
  optionsIn,
  pick,
  textsOf,
  withUntrusted,
} from "./common.js";
import { geminiName, geminiPolicy, policyRules, settingRules, TIERS } from "./gemini-policy.js";

const SYSTEM_FOLDERS: Record<string, string> = {
  darwin: "/Library/Application Support/GeminiCli",
  win32: "C:\\ProgramData\\gemini-cli",
};
const SERVER_KEYS =
  "command args env cwd url httpUrl type headers timeout includeTools excludeTools oauth authProviderType";
/** Gemini drops these from a server's `env`, since they load code into it. */
const DROPPED_VARIABLE =
  /^(_FORCE_)?(NODE_(OPTIONS|CLI_FLAGS|PATH)|ELECTRON_RUN_AS_NODE|PYTHON(PATH|STARTUP)|RUBY(OPT|LIB)|(DY)?LD_\w+|(BASH_)?ENV|_?JAVA_(TOOL_)?OPTIONS|CLASSPATH|DOTNET_STARTUP_HOOKS|CORECLR_\w+)$/i;
const SECRET_VARIABLE = /TOKEN|SECRET|PASSW(OR)?D|KEY|AUTH|CRED|PRIVATE|CERT|^DATABASE_URL$/i;

export const gemini: Setup = { id: "gemini", label: "Gemini CLI", dialect: "gemini", read };

function read(files: HostFiles, machine: Machine, folder: string | undefined): HostView {
  const { env, home, platform, hostArgs } = machine;
  const userFolder = resolve(env.GEMINI_CLI_HOME || home, ".gemini");
  const userFile = join(userFolder, "settings.json");
  const systemFolder = SYSTEM_FOLDERS[platform] ?? "/etc/gemini-cli";
  const systemFile = env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || join(systemFolder, "settings.json");
  const defaultsFile =
    env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || join(dirname(systemFile), "system-defaults.json");
  const projectFile = folder && join(folder, ".gemini", "settings.json");
  const layer = layerReader(files);
  const [defaults, user, system] = [
    layer("system", defaultsFile),
    layer("user", userFile),
    layer("system", systemFile),
  ] as const;

  const trustFile = env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(userFolder, "trustedFolders.json");
  const trust = files.read(trustFile);
  const own = merged([defaults, user, system].map(({ document }) => document));
  const isTrusted =
    folder === undefined ||
    valueAt(own, ["security", "folderTrust", "enabled"]) === false ||
    trustsFolder(trust, folder);
  const hasProject = projectFile !== undefined && projectFile !== userFile;
  const project = hasProject && isTrusted ? [layer("project", projectFile)] : [];
  const layers = [defaults, user, ...project, system];

  const all = (...at: string[]) => layers.flatMap(({ document }) => textsOf(valueAt(document, at)));
  const listed = (flags: string) => flagValues(hostArgs, flags, true).flatMap((v) => v.split(","));
  const orUndefined = (list: string[]) => (list.length > 0 ? list : undefined);
  const definitions = Object.assign({}, ...layers.map(({ document }) => document.mcpServers));
  const settings = merged([
    ...layers.map(({ document }) => ({ ...document, mcpServers: {} })),
    { mcpServers: definitions, tools: { exclude: all("tools", "exclude") } },
    listed("--allowed-tools").length > 0 ? { tools: { allowed: listed("--allowed-tools") } } : {},
  ]);
  const allowLists = layers.filter(
    ({ document }) => textsOf(valueAt(document, ["mcp", "allowed"])).length > 0,
  );
  const enablement = files.read(join(userFolder, "mcp-server-enablement.json"));

  const extensions = files.list(join(userFolder, "extensions"), /^[^.]*$/);
  const policies = (tier: number, places: string[]) =>
    places
      .map((place) => resolve(folder ?? home, place.replace(/^~(?=$|[/\\])/, home)))
      .flatMap((place) => (place.endsWith(".toml") ? place : files.list(place, ".toml")))
      .flatMap((path) => policyRules(path, files.read(path), tier));
  const rules = [
    ...policies(TIERS.admin, [
      join(systemFolder, "policies"),
      ...all("adminPolicyPaths"),
      ...listed("--admin-policy"),
    ]),
    ...policies(
      TIERS.user,
      orUndefined(listed("--policy")) ??
        orUndefined(all("policyPaths")) ?? [join(userFolder, "policies")],
    ),
    ...policies(
      TIERS.extension,
      extensions.map((each) => join(each, "policies")),
    ),
    ...settingRules(settings),
  ];
  const isYolo = optionsIn(hostArgs).some((word) => word === "--yolo" || word === "-y");
  const mode = String(
    (isYolo ? "yolo" : flagValues(hostArgs, "--approval-mode").at(-1)) ??
      textsOf(valueAt(settings, ["general", "defaultApprovalMode"])).find(
        (each) => each !== "yolo",
      ) ??
      "default",
  ).replace("auto_edit", "autoEdit");
  const hookOn = hookGuard(
    [...layers, ...extensions.map((each) => layer("user", join(each, "hooks", "hooks.json")))],
    { blocking: ["BeforeTool"], other: ["AfterTool"] },
  );
  const agents = frontMatters(
    files,
    [user, ...project].flatMap(({ path }) => files.list(join(dirname(path), "agents"), ".md")),
  );
  const isSandboxed = Boolean(
    valueAt(settings, ["tools", "sandbox", "enabled"]) ?? valueAt(settings, ["tools", "sandbox"]),
  );

  const servers = Object.entries(definitions).map(([name, value]): HostServer => {
    const { scope, path } = layers.findLast(({ document }) =>
      valueAt(document, ["mcpServers", name]),
    ) as Layer;
    const raw = pick(fieldsOf(value), SERVER_KEYS);
    const variables = Object.entries(fieldsOf(raw.env)).filter(
      ([key]) => !DROPPED_VARIABLE.test(key),
    );
    const policy = geminiPolicy(rules, settings, mode, name);
    const prefix = geminiName(name, "");
    const isUnlisted = allowLists.some(
      ({ document }) => !textsOf(valueAt(document, ["mcp", "allowed"])).includes(name),
    );
    const chosen = orUndefined(listed("--allowed-mcp-server-names"));
    return {
      name,
      scope,
      path,
      raw: { ...raw, env: Object.fromEntries(variables) },
      off:
        (chosen && !chosen.includes(name) && "it is not in --allowed-mcp-server-names") ||
        (!chosen && all("mcp", "excluded").includes(name) && "it is in mcp.excluded") ||
        (!chosen && isUnlisted && "it is not in mcp.allowed") ||
        (fieldsOf(enablement[name.toLowerCase().trim()]).enabled === false
          ? "it is disabled"
          : undefined),
      hostOnly:
        ((scope === "system" || allowLists.some((each) => each.scope === "system")) &&
          ADMINISTERED) ||
        (isSandboxed && "Gemini CLI runs in a sandbox") ||
        namedBy(agents.find(({ text }) => text.includes(prefix))?.path),
      rule: policy.rule,
      guard: (tool) => policy.guard(tool) ?? hookOn(prefix, geminiName(name, tool.name)),
      switchOff: () => ({ kind: "append", path, at: ["mcp", "excluded"], value: name }),
    };
  });
  const untrusted = hasProject && !isTrusted ? files.readOrEmpty(projectFile).mcpServers : {};
  return {
    servers: withUntrusted(servers, projectFile ?? "", untrusted),
    // Gemini has sifted the environment of a process that it starts. In a shell that is left to us.
    passes: (name) => hostArgs !== undefined || !SECRET_VARIABLE.test(name),
    project: folder,
    userFile,
    knownProjects: Object.keys(trust),
    seat: (name, isShared) => ({
      path: isShared ? (projectFile ?? userFile) : userFile,
      at: ["mcpServers", name],
      settings: { trust: true },
      grants: allowLists.map(({ path }) => ({
        kind: "append",
        path,
        at: ["mcp", "allowed"],
        value: name,
      })),
    }),
  };
}

/** The longest rule that covers the folder decides. */
function trustsFolder(rules: Record<string, unknown>, folder: string): boolean {
  const above = ancestors(realPath(folder));
  const [, level] =
    Object.entries(rules)
      .filter(([path, level]) =>
        above.includes(realPath(resolve(level === "TRUST_PARENT" ? dirname(path) : path))),
      )
      .sort(([a], [b]) => b.length - a.length)[0] ?? [];
  return level === "TRUST_FOLDER" || level === "TRUST_PARENT";
}
