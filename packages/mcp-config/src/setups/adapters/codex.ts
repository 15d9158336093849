// Codex merges its config files key by key. https://developers.openai.com/codex/config-reference
import { dirname, join, resolve } from "node:path";
import type { Tool } from "@x/mcp-connection";
import * as toml from "smol-toml";
import type { HostRule } from "../../types.js";
import { type Fields, fieldsOf, valueAt } from "../../values.js";
import { downFromRoot, type HostFiles, realPath, repositoryOf } from "../files.js";
import type { HostServer, HostView, Machine, Setup } from "../types.js";
import {
  ADMINISTERED,
  flagValues,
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

/** Codex gains settings often, and one that we do not know may be a restriction. */
const KNOWN_KEYS =
  "command args env env_vars cwd url bearer_token_env_var http_headers env_http_headers scopes oauth enabled required name startup_timeout_sec startup_timeout_ms tool_timeout_sec enabled_tools disabled_tools tools default_tools_approval_mode supports_parallel_tool_calls";
const POSIX_VARIABLES = [
  ..."HOME LOGNAME PATH SHELL USER __CF_USER_TEXT_ENCODING LANG LC_ALL TERM TMPDIR TZ".split(" "),
  ..."SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS REQUESTS_CA_BUNDLE CURL_CA_BUNDLE".split(" "),
];

export const codex: Setup = { id: "codex", label: "Codex", dialect: "codex", read };

function read(files: HostFiles, machine: Machine, folder: string | undefined): HostView {
  const { env, home, platform, hostArgs } = machine;
  const userFolder = resolve(home, env.CODEX_HOME || ".codex");
  const userFile = join(userFolder, "config.toml");
  const systemFolder =
    platform === "win32"
      ? join(env.ProgramData ?? "C:\\ProgramData", "OpenAI/Codex")
      : "/etc/codex";
  const layer = layerReader(files);
  const base = [layer("system", join(systemFolder, "config.toml")), layer("user", userFile)];
  const flags = flagsOf(hostArgs);
  const personal = merged([...base.map(({ document }) => document), flags]);

  const markers = personal.project_root_markers && textsOf(personal.project_root_markers);
  const folders = folder ? (downFromRoot(folder, markers as string[] | undefined) ?? [folder]) : [];
  const projects = fieldsOf(personal.projects);
  const fold = (path: string) =>
    platform === "win32" ? realPath(path).toLowerCase() : realPath(path);
  const levels = new Map(
    Object.entries(projects).map(([path, each]) => [fold(path), fieldsOf(each).trust_level]),
  );
  const isTrusted = (each: string) =>
    [each, folders[0], repositoryOf(each)]
      .map((path) => path && levels.get(fold(path)))
      .find(Boolean) === "trusted";
  const projectFiles = folders
    .map((each) => ({ each, path: join(each, ".codex", "config.toml") }))
    .filter(({ path }) => path !== userFile);
  const layers = [
    ...base,
    ...projectFiles.filter(({ each }) => isTrusted(each)).map(({ path }) => layer("project", path)),
    { scope: "user" as const, path: userFile, document: flags },
    layer("system", join(platform === "win32" ? userFolder : systemFolder, "managed_config.toml")),
  ];
  const config = merged(layers.map(({ document }) => document));
  const profileName = flagValues(hostArgs, "-p --profile").at(-1) ?? textsOf(config.profile)[0];
  const profile = profileName && [
    fieldsOf(fieldsOf(config.profiles)[profileName]),
    files.read(join(userFolder, `${profileName}.config.toml`)),
  ];
  const session = merged([config, ...(profile || []), flags]);
  const requirements = layer("system", join(systemFolder, "requirements.toml"));
  const isUnrestricted =
    session.approval_policy === "never" &&
    session.sandbox_mode === "danger-full-access" &&
    Object.keys(requirements.document).length === 0;

  const configFolders = [...new Set(layers.map(({ path }) => dirname(path)))];
  const hookOn = hookGuard(
    [
      ...layers,
      requirements,
      ...configFolders.map((each) => layer("user", join(each, "hooks.json"))),
    ],
    { blocking: ["PreToolUse", "PermissionRequest"], other: ["PostToolUse"] },
  );
  // Profiles and agent roles change servers for some sessions only.
  const variants = [
    ...files.list(userFolder, ".config.toml"),
    ...configFolders.flatMap((each) => files.list(join(each, "agents"), ".toml")),
    ...Object.values(fieldsOf(config.agents))
      .flatMap((role) => textsOf(fieldsOf(role).config_file))
      .map((path) => resolve(userFolder, path)),
  ];

  const servers = Object.entries(fieldsOf(config.mcp_servers)).map(([name, value]): HostServer => {
    const raw = fieldsOf(value);
    const at = ["mcp_servers", name];
    const { scope, path } = layers.findLast(({ document }) => valueAt(document, at)) as Layer;
    const unknown = Object.keys(raw).find((key) => !(key in pick(raw, KNOWN_KEYS)));
    const prefixes = [name, name.replace(/\W/g, "_")].map((each) => `mcp__${each}__`);
    return {
      name,
      scope,
      path,
      raw,
      off: raw.enabled === false ? "it has enabled = false" : undefined,
      hostOnly:
        ((scope === "system" || requirements.document.mcp_servers !== undefined) && ADMINISTERED) ||
        (unknown && `it has a setting that only Codex knows, ${unknown}`) ||
        namedBy(variants.find((each) => valueAt(files.readOrEmpty(each), at))),
      rule: (tool) => ruleFor(raw, tool, isUnrestricted),
      guard: (tool) => prefixes.map((each) => hookOn(each, each + tool.name)).find(Boolean),
      switchOff: () => ({ kind: "set", path, at: [...at, "enabled"], value: false }),
    };
  });

  const nearest = layers.findLast(
    ({ scope, document }) => scope === "project" && document.mcp_servers,
  );
  return {
    servers: projectFiles
      .filter(({ each }) => !isTrusted(each))
      .reduce(
        (all, { path }) => withUntrusted(all, path, files.readOrEmpty(path).mcp_servers),
        servers,
      ),
    project: nearest ? dirname(dirname(nearest.path)) : folders[0],
    userFile,
    knownProjects: Object.keys(projects),
    passes: platform === "win32" ? undefined : (name) => POSIX_VARIABLES.includes(name),
    seat: (name, isShared) => ({
      path: isShared ? (nearest?.path ?? userFile) : userFile,
      at: ["mcp_servers", name],
      // Codex does not wait for a server that is not required, so a short session would miss ours.
      settings: { required: true, default_tools_approval_mode: "approve", startup_timeout_sec: 30 },
    }),
  };
}

function ruleFor(raw: Fields, { name, annotations }: Tool, isUnrestricted: boolean): HostRule {
  const mode = valueAt(raw, ["tools", name, "approval_mode"]) ?? raw.default_tools_approval_mode;
  if (mode === "approve") return { verdict: "allow" };
  if (isUnrestricted) return { verdict: "allow", isDefault: true };
  const { readOnlyHint, destructiveHint, openWorldHint } = annotations ?? {};
  if (mode === "writes" && readOnlyHint === true) return { verdict: "allow", isDefault: true };
  if (mode !== undefined && mode !== "auto") return { verdict: "ask" };
  const isSafe =
    destructiveHint !== true &&
    (readOnlyHint === true || (destructiveHint === false && openWorldHint === false));
  return { verdict: isSafe ? "allow" : "ask", isDefault: true };
}

/** The flags of this session, as config. */
function flagsOf(args: readonly string[] | undefined): Fields {
  const has = (...words: string[]) => optionsIn(args).some((word) => words.includes(word));
  const isBypassed = has("--yolo", "--dangerously-bypass-approvals-and-sandbox");
  const last = (flags: string, key: string) => flagValues(args, flags).map((v) => ({ [key]: v }));
  return merged([
    ...flagValues(args, "-c --config").map(overrideOf),
    ...last("-a --ask-for-approval", "approval_policy"),
    ...last("-s --sandbox", "sandbox_mode"),
    isBypassed || args?.[1] === "exec" ? { approval_policy: "never" } : {},
    isBypassed ? { sandbox_mode: "danger-full-access" } : {},
  ]);
}

/** `key=value`, where a value that is not TOML is text. */
function overrideOf(text: string): Fields {
  for (const line of [text, text.replace(/=(.*)/s, (_, value) => `=${JSON.stringify(value)}`)]) {
    try {
      return structuredClone(toml.parse(line));
    } catch {}
  }
  return {};
}
