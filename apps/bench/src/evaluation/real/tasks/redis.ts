import { sum, top } from "../../tasks/sums.js";
import { carts, LOCKED_USER, logins, settings, tenants } from "../seed/cache.js";
import type { Task } from "../task.js";

const locked = logins.filter(({ user }) => user === LOCKED_USER).map(({ key }) => key);
const missing = settings.filter(({ isInCanary }) => !isInCanary);

export const redisTasks: Task[] = [
  {
    id: "abandoned-carts",
    servers: ["redis"],
    request:
      "Shopping carts are in Redis under cart:<number>. Of those last updated before 17 November 2026 (UTC), which three are worth the most?",
    form: '{ "key": string, "value": number }[], the most valuable first, to the cent',
    truth: top(
      carts
        .filter(({ updated }) => updated < "2026-11-17")
        .map(({ key, items }) => ({
          key,
          value: sum(items, ({ product, qty }) => product.cents * qty) / 100,
        })),
      3,
      ({ value }) => value,
    ),
  },
  {
    id: "sign-out-user",
    servers: ["redis"],
    request: `User ${LOCKED_USER} has lost their phone. Sign them out everywhere by deleting their sessions, which are in Redis under session:<token>. Everyone else must stay signed in.`,
    form: "string[], the keys that you deleted, in ascending order",
    truth: locked.toSorted(),
    change({ redis }) {
      for (const key of locked) delete redis[key];
    },
  },
  {
    id: "canary-config",
    servers: ["redis"],
    request:
      "In Redis, copy each config:staging:<name> setting to config:canary:<name>, with exactly the same value. Where canary has the setting already, leave it as it is.",
    form: "number, how many settings you copied",
    truth: missing.length,
    change({ redis }) {
      for (const { name, value } of missing) redis[`config:canary:${name}`] = value;
    },
  },
  {
    id: "over-quota",
    servers: ["redis"],
    request:
      "Redis counts each tenant's requests per day under usage:<tenant>:<date>, and has its weekly quota under quota:<tenant>. A tenant without one gets 4000. Who went over quota in the week of 23 to 29 November 2026, and by how much?",
    form: "{ [tenant]: number }, the requests above the quota",
    truth: Object.fromEntries(
      tenants.flatMap(({ name, quota = 4000, days }) => {
        const week = days.filter(({ date }) => date >= "2026-11-23" && date <= "2026-11-29");
        const excess = sum(week, ({ requests }) => requests) - quota;
        return excess > 0 ? [[name, excess]] : [];
      }),
    ),
  },
];
