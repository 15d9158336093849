// OpenCode merges its config files key by key, and of its permission rules the last match decides.
// https://opencode.ai/docs/config and https://opencode.ai/docs/permissions
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parseSource } from "../../file/source.js";
import { isServer } from "../../servers/keys.js";
import type { HostRule } from "../../types.js";
import { type Fields, fieldsOf, isFields, listOf, mapValues, valueAt } from "../../values.js";
import { ancestors, downFromRoot, type HostFiles } from "../files.js";
import type { Patch } from "../patch.js";
import type { HostServer, HostView, Machine, Setup } from "../types.js";
import {
  ADMINISTERED,
  frontMatters,
  type Layer,
  layerReader,
  merged,
  namedBy,
  pick,
} from "./common.js";
import { pluginGuard } from "./opencode-plugins.js";

const NAMES = ["opencode.json", "opencode.jsonc"];
const SERVER_KEYS = "type command cwd environment url headers oauth timeout";

export const openCode: Setup = { id: "opencode", label: "OpenCode", dialect: "opencode", read };

function read(files: HostFiles, machine: Machine, folder: string | undefined): HostView {
  const { env, home, platform } = machine;
  const userFolder = resolve(home, env.XDG_CONFIG_HOME || ".config", "opencode");
  const dataFolder = resolve(home, env.XDG_DATA_HOME || ".local/share", "opencode");
  const managedFolder =
    {
      darwin: "/Library/Application Support/opencode",
      win32: join(env.ProgramData ?? "C:\\ProgramData", "opencode"),
    }[platform] ?? "/etc/opencode";
  const isProjectRead = folder && !/^(1|true)$/i.test(env.OPENCODE_DISABLE_PROJECT_CONFIG ?? "");
  const folders = isProjectRead ? (downFromRoot(folder) ?? ancestors(folder).reverse()) : [];
  const projectFolders = folders
    .filter((each) => each !== home)
    .map((each) => join(each, ".opencode"));
  const laterFolders = [
    join(home, ".opencode"),
    ...(env.OPENCODE_CONFIG_DIR ? [resolve(env.OPENCODE_CONFIG_DIR)] : []),
  ];

  const layer = layerReader(files);
  const layersIn = (scope: Layer["scope"], places: string[]) =>
    places.flatMap((place) => NAMES.map((name) => layer(scope, join(place, name))));
  const inline = (path: string, text: string | undefined): Layer[] =>
    text ? [{ scope: "system", path, document: parseSource(path, text).document }] : [];
  const layers = [
    layer("user", join(userFolder, "config.json")),
    ...layersIn("user", [userFolder]),
    ...(env.OPENCODE_CONFIG ? [layer("user", resolve(env.OPENCODE_CONFIG))] : []),
    ...layersIn("project", [...folders, ...projectFolders.toReversed()]),
    ...layersIn("user", laterFolders),
    ...inline("OPENCODE_CONFIG_CONTENT", env.OPENCODE_CONFIG_CONTENT),
    ...layersIn("system", [managedFolder]),
    ...inline(
      "OPENCODE_PERMISSION",
      env.OPENCODE_PERMISSION && `{"permission":${env.OPENCODE_PERMISSION}}`,
    ),
  ];
  const documents = layers.map(({ document }) => normalized(document));
  const config = merged(documents);
  const rules = rulesOf(config);

  const configFolders = [userFolder, ...projectFolders, ...laterFolders];
  const inFolders = (names: string[], ending: string | RegExp, recursive = false) =>
    configFolders.flatMap((each) =>
      names.flatMap((name) => files.list(join(each, name), ending, { recursive })),
    );
  const agentKeys = [
    ...layers.flatMap(({ path, document }) =>
      [document.agent, document.agents, document.mode]
        .flatMap((agents) => Object.values(fieldsOf(agents)))
        .flatMap((agent) => rulesOf(normalized(fieldsOf(agent))).map(([key]) => ({ path, key }))),
    ),
    ...frontMatters(files, inFolders(["agent", "agents", "mode", "modes"], ".md", true)).flatMap(
      ({ path, text }) =>
        [
          ...text.matchAll(/[ {,]["']?([\w*?-]+)["']?:\s*["']?(?:allow|ask|deny|true|false)\b/g),
        ].map(([, key = ""]) => ({ path, key })),
    ),
    // A rule for every tool treats ours as it treated the server's.
  ].filter(({ key }) => key !== "*");
  const plugin = pluginGuard(files, machine, layers, configFolders);

  const servers = Object.entries(fieldsOf(config.mcp)).flatMap(([name, value]): HostServer[] => {
    if (!isServer(value)) return [];
    const raw = fieldsOf(value);
    const { scope, path, document } = layers.findLast(
      (_, index) => name in fieldsOf(documents[index]?.mcp),
    ) as Layer;
    const at = [...listAt(document, name), name];
    const usesDisabled = at.length > 2 && valueAt(document, [...at, "enabled"]) === undefined;
    const prefix = `${mangle(name)}_`;
    const timeout = valueAt(config, ["experimental", "mcp_timeout"]);
    const server: HostServer = {
      name,
      scope,
      path,
      raw: {
        ...(raw.timeout === undefined && { toolTimeoutMs: timeout }),
        ...pick(raw, SERVER_KEYS),
      },
      off: raw.enabled === false ? "it is disabled" : undefined,
      hostOnly:
        (scope === "system" &&
          (path.startsWith("OPENCODE_") ? `it is set in ${path}` : ADMINISTERED)) ||
        plugin,
      // OpenCode starts a project's servers unasked, but this user may not have OpenCode at all.
      isUnconfirmed: scope === "project" && !existsSync(dataFolder),
      rule: (tool) => ruleFor(rules, prefix + mangle(tool.name)),
      guard: (tool) =>
        namedBy(
          agentKeys.find(
            ({ key }) => key.startsWith(prefix) || matches(key, prefix + mangle(tool.name)),
          )?.path,
        ),
      switchOff: () => ({
        kind: "set",
        path,
        at: [...at, usesDisabled ? "disabled" : "enabled"],
        value: usesDisabled,
      }),
    };
    return [server];
  });

  const lastWithServers = (scope: string) =>
    layers.findLast((each) => each.scope === scope && each.document.mcp);
  const user = lastWithServers("user") ?? layer("user", join(userFolder, "opencode.json"));
  const project = lastWithServers("project");
  const projectFolder = project && dirname(project.path);
  return {
    servers,
    project:
      projectFolder && basename(projectFolder) === ".opencode"
        ? dirname(projectFolder)
        : projectFolder,
    userFile: join(userFolder, "opencode.json"),
    passes: () => true,
    seat(name, isShared) {
      const { path, document } = isShared ? (project ?? user) : user;
      const ours = `${mangle(name)}_*`;
      const { permission } = document;
      const grants: Patch[] = [{ kind: "set", path, at: ["permission", ours], value: "allow" }];
      if (typeof permission === "string")
        grants.unshift({ kind: "set", path, at: ["permission"], value: { "*": permission } });
      const isGranted = ruleFor(rules, ours).verdict === "allow";
      return { path, at: [...listAt(document), name], grants: isGranted ? [] : grants };
    },
  };
}

const mangle = (name: string) => name.replace(/[^\w-]/g, "_");

/** Version 2 nests the servers one level deeper. */
function listAt({ mcp }: Fields, name?: string): string[] {
  const { servers } = fieldsOf(mcp);
  const isNested =
    isFields(servers) && !isServer(servers) && (name === undefined || name in servers);
  return isNested ? ["mcp", "servers"] : ["mcp"];
}

/** Version 2's servers, and a permission that is one word, as version 1's objects. */
function normalized(document: Fields): Fields {
  const { mcp, permission } = document;
  const { servers, ...flat } = fieldsOf(mcp);
  const list = listAt(document).length > 1 ? { ...fieldsOf(servers), ...flat } : fieldsOf(mcp);
  return {
    ...document,
    permission: typeof permission === "string" ? { "*": permission } : fieldsOf(permission),
    mcp: mapValues(list, (value) => {
      const { disabled, ...rest } = fieldsOf(value);
      return typeof disabled === "boolean" ? { enabled: !disabled, ...rest } : rest;
    }),
  };
}

type Rule = [tool: string, effect: unknown];

function rulesOf({ tools, permission, permissions }: Fields): Rule[] {
  const switches = mapValues(fieldsOf(tools), (isOn) => (isOn ? "allow" : "deny"));
  return [
    ...Object.entries(merged([switches, fieldsOf(permission)])).flatMap(([tool, effect]): Rule[] =>
      // An MCP call is matched against a rule's inner patterns as the text "*".
      isFields(effect)
        ? Object.entries(effect).flatMap(([inner, each]) =>
            matches(inner, "*") ? [[tool, each]] : [],
          )
        : [[tool, effect]],
    ),
    ...listOf(permissions)
      .map(fieldsOf)
      .filter(({ resource = "*" }) => matches(String(resource), "*"))
      .map(({ action, effect }): Rule => [String(action), effect]),
  ];
}

function ruleFor(rules: Rule[], name: string): HostRule {
  const [, effect] = rules.findLast(([pattern]) => matches(pattern, name)) ?? [];
  if (effect === undefined) return { verdict: "allow", isDefault: true };
  return { verdict: effect === "allow" || effect === "ask" ? effect : "deny" };
}

function matches(pattern: string, name: string): boolean {
  const wildcards: Record<string, string> = { "*": ".*", "?": "." };
  const source = pattern
    .replace(/\*+/g, "*")
    .replace(/\W/g, (char) => wildcards[char] ?? `\\${char}`);
  return new RegExp(`^${source}$`, "s").test(name);
}
