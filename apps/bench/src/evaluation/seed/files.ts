import { invoices } from "@x/demo";
import { addMinutes, generate } from "./draw.js";

const lines = (rows: string[]) => `${rows.join("\n")}\n`;
const dollars = (cents: number) => (cents / 100).toFixed(2);

export const expenses = generate("expense", 140, (draw, index) => ({
  date: addMinutes("2026-07-01", index * 1500).slice(0, 10),
  vendor: draw.pick("vendor", ["Inkwell", "Rail, Road & Air", 'The "Corner" Cafe', "Hostly, Inc."]),
  category: draw.pick("category", ["travel", "meals", "software", "office"]),
  cents: draw.between("cents", 300, 90_000),
}));

export const requests = generate("request", 4000, (draw, index) => ({
  time: addMinutes("2026-11-28T00:00:00Z", index),
  path: draw.pick("path", ["/login", "/orders", "/orders/export", "/search", "/health"]),
  query: draw.oneIn("query", 3) ? `?page=${draw.between("page", 1, 9)}` : "",
  status: draw.oneIn("fails", 12) ? draw.pick("status", [404, 429, 500, 502, 503]) : 200,
  ms: draw.between("ms", 4, 3000),
}));

export const orders = generate("order", 600, (draw, index) => ({
  order: index + 1,
  cancelled: draw.oneIn("cancelled", 9),
  items: generate(`item${index}.`, draw.between("items", 1, 4), (item) => ({
    sku: `SKU-${item.between("sku", 10, 29)}`,
    qty: item.between("qty", 1, 12),
  })),
}));

/** One for every eleventh invoice, and some are short. */
export const payments = invoices
  .filter((_, index) => index % 11 === 0)
  .map(({ id, amountUsd }, index) => ({ id, usd: amountUsd - (index % 17 === 5 ? index : 0) }));

export const notes = [
  "plan.md",
  "team/hiring.md",
  "team/2026/offsite.md",
  "ideas.md",
  "raw.txt",
].map((name, at) => ({
  name,
  boxes: generate(name, 4 + at * 2, (draw) => ({
    isDone: name === "ideas.md" || draw.oneIn("done", 2),
  })),
}));

export const services = ["api", "auth", "mailer", "search"].map((name, index) => ({
  name,
  version: `2.${index + 7}.${index * 3}`,
  deploy: { replicas: [4, 1, 2, 3][index] ?? 0, region: "eu-west" },
}));

export const reportDates = ["2026-08-30", "2026-09-14", "2026-09-30", "2026-10-01", "2026-11-02"];

export const CHANGELOG = "# Changelog\n\n## 2.7.0\n\n- Faster search.\n\n## 2.6.0\n\n- Exports.\n";

/** By path, relative to the folder that the filesystem server may use. */
export const files: Record<string, string> = {
  "finance/expenses.csv": lines([
    "date,vendor,category,amount",
    ...expenses.map(({ date, vendor, category, cents }) => {
      const cell = /[",]/.test(vendor) ? `"${vendor.replaceAll('"', '""')}"` : vendor;
      return [date, cell, category, dollars(cents)].join();
    }),
  ]),
  "finance/payments.csv": lines([
    "invoice,paid",
    ...payments.map(({ id, usd }) => `${id},${usd}.00`),
  ]),
  "logs/access.log": lines(
    requests.map(
      ({ time, path, query, status, ms }) => `${time} GET ${path}${query} ${status} ${ms}ms`,
    ),
  ),
  "shop/orders.jsonl": lines(orders.map((order) => JSON.stringify(order))),
  "CHANGELOG.md": CHANGELOG,
  ...Object.fromEntries([
    ...notes.map(({ name, boxes }) => [
      `notes/${name}`,
      lines([
        "# Notes",
        "",
        ...boxes.map(({ isDone }, n) => `- [${isDone ? "x" : " "}] Step ${n + 1}`),
      ]),
    ]),
    ...services.map((service) => [
      `services/${service.name}.json`,
      lines([JSON.stringify(service, null, 2)]),
    ]),
    ...reportDates.map((date) => [`reports/report-${date}.txt`, `Report of ${date}\n`]),
  ]),
};
