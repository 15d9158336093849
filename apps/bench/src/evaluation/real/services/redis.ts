import { execFileSync } from "node:child_process";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { PROGRAMS } from "../install.js";
import { cache } from "../seed/cache.js";
import { type Defer, listen, startDaemon } from "./daemon.js";

const LOAD = "for key, value in pairs(cjson.decode(ARGV[1])) do redis.call('SET', key, value) end";
const DUMP = `local all = {}
for _, key in ipairs(redis.call('KEYS', '*')) do all[key] = redis.call('GET', key) end
return cjson.encode(all)`;

export async function startRedis(scratch: string, defer: Defer) {
  const socket = join(scratch, "redis.sock");
  await startDaemon(
    "redis-server",
    ["--port", "0", "--unixsocket", socket, "--save", ""],
    { cwd: scratch },
    defer,
  );
  const evaluate = (script: string, input = "") =>
    execFileSync(
      join(PROGRAMS, "redis-cli"),
      ["-s", socket, "-e", "--raw", "-x", "EVAL", script, "0"],
      { input, encoding: "utf8" },
    );
  evaluate(LOAD, JSON.stringify(cache));

  // The MCP server needs a port, and Redis cannot ask the system for a free one.
  const relay = createServer({ noDelay: true }, (client) =>
    pipeline(client, connect(socket), client, () => {}),
  );
  return {
    url: `redis://${await listen(relay, defer)}`,
    dump: (): Record<string, string> => JSON.parse(evaluate(DUMP)),
  };
}
