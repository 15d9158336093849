// What the shop keeps in Redis.
import { addMinutes, drawsFor, generate } from "../../seed/draw.js";
import { modules } from "./project.js";
import { products } from "./shop.js";
import { longId, money, pad } from "./values.js";

export const cachedPrices = products
  .filter(({ sku }) => drawsFor(sku).oneIn("cached", 3))
  .map(({ sku, cents }) => ({
    sku,
    cents,
    cached: drawsFor(sku).oneIn("stale", 10) ? cents + 45 : cents,
  }));

export const carts = generate("cart", 110, (draw, index) => ({
  key: `cart:${5000 + index}`,
  updated: addMinutes("2026-11-10T00:00:00Z", draw.between("updated", 0, 20 * 24 * 60)),
  items: generate(`cart${index}item`, draw.between("items", 1, 4), (item) => ({
    product: item.pick("product", products),
    qty: item.between("qty", 1, 9),
  })),
}));

// Ids that were issued together differ only in their last digits.
const users = generate("user", 16, (_, index) => `184467440737095${5100 + index * 13}`);
export const LOCKED_USER = users[5] as string;
export const logins = generate("login", 120, (draw) => ({
  key: `session:${draw.between("key", 0x10000000, 0xffffffff).toString(16)}`,
  user: draw.pick("user", users),
  device: draw.pick("device", ["web", "ios", "android"]),
  seen: addMinutes("2026-11-28T00:00:00Z", draw.between("seen", 0, 4000)),
}));

export const settings = generate("setting", 28, (draw, index) => ({
  name: `${draw.pick("area", ["checkout", "search", "mail", "tax"])}-${pad(index, 2)}`,
  isInCanary: draw.oneIn("canary", 5),
  value: [
    `{"channel_id":${longId(draw, index)},"ratio":0.${draw.between("ratio", 1, 9)}0}`,
    `{\n  "retries": ${draw.between("retries", 1, 9)},\n  "backoff": 2.0\n}`,
    `${draw.between("rate", 1, 9)}.50`,
    longId(draw, index),
    `00${draw.between("code", 100, 999)}`,
    `{"banner":"Caf\\u00e9 week","20":"b","10":"a"}`,
    "true",
  ][index % 7] as string,
}));

export const tenants = generate("tenant", 18, (draw, index) => ({
  name: `tenant-${pad(index + 1, 2)}`,
  quota: draw.oneIn("default", 4) ? undefined : draw.between("quota", 4, 12) * 500,
  days: generate(`tenant${index}day`, 30, (day, number) => ({
    date: `2026-11-${pad(number + 1, 2)}`,
    requests: day.oneIn("idle", 8) ? 0 : day.between("requests", 40, 1400),
  })).filter(({ requests }) => requests > 0),
}));

export const lintBaseline: Record<string, number> = Object.fromEntries(
  modules
    .filter(({ path }) => !drawsFor(path).oneIn("new", 12))
    .map(({ path, problems }) => [
      path,
      Math.max(0, problems.length + drawsFor(path).pick("change", [0, 0, 0, 0, 1, -1])),
    ]),
);

export const cache: Record<string, string> = Object.fromEntries([
  ...cachedPrices.map(({ sku, cached }) => [`price:${sku}`, money(cached)]),
  ...carts.map(({ key, updated, items }) => [
    key,
    JSON.stringify({
      updated_at: updated,
      items: items.map(({ product, qty }) => ({
        sku: product.sku,
        qty,
        unit_price: money(product.cents),
      })),
    }),
  ]),
  ...logins.map(({ key, user, device, seen }) => [
    key,
    `{"user_id":${user},"device":"${device}","last_seen":"${seen}"}`,
  ]),
  ...settings.flatMap(({ name, value, isInCanary }) => [
    [`config:staging:${name}`, value],
    ...(isInCanary ? [[`config:canary:${name}`, "off"]] : []),
  ]),
  ...tenants.flatMap(({ name, quota, days }) => [
    ...(quota ? [[`quota:${name}`, `${quota}`]] : []),
    ...days.map(({ date, requests }) => [`usage:${name}:${date}`, `${requests}`]),
  ]),
  ["lint:baseline", JSON.stringify(lintBaseline)],
]);
