// Files that the site offers for download.
import { addMinutes, generate } from "../../seed/draw.js";
import { longId, money, pad } from "./values.js";

const AREAS = ["billing", "catalog", "shipping", "search", "mail", "tax"];
const PAGE_SIZE = 100;

export const shipments = generate("shipment", 600, (draw, index) => ({
  tracking: pad(48_000 + index * 37, 8),
  carrier: draw.pick("carrier", ["Road", "Rail", "Air", "Sea"]),
  destination: `Depot ${draw.between("depot", 1, 30)}, bay ${draw.between("bay", 1, 9)}`,
  cents: draw.between("cost", 900, 48_000),
  status: draw.oneIn("bad", 22) ? draw.pick("how", ["lost", "damaged"]) : "delivered",
  note: draw.pick("note", [
    "",
    "",
    "",
    "left at gate",
    'marked "fragile"',
    "label lost, reprinted",
  ]),
}));

export const deliveries = generate("delivery", 380, (draw, index) => ({
  id: longId(draw, index),
  event: draw.pick("event", ["order.created", "order.paid", "refund.issued"]),
  status: draw.oneIn("failed", 9) ? "failed" : "succeeded",
  attempts: draw.between("attempts", 1, 6),
  at: addMinutes("2026-11-20T00:00:00Z", index * 31),
}));

export const services = generate("service", 160, (draw, index) => ({
  name: `${draw.pick("area", AREAS)}-${draw.pick("role", ["api", "worker", "cron"])}-${pad(index, 3)}`,
  tier: draw.between("tier", 1, 3),
  version: `${draw.between("major", 1, 4)}.${draw.between("minor", 0, 20)}`,
  staging: draw.between("staging", 1, 2),
  production: draw.oneIn("default", 4) ? undefined : draw.between("production", 1, 8),
}));

export const testSuites = AREAS.map((name) => ({
  name,
  cases: generate(`${name}case`, 80, (draw, index) => ({
    name: `${draw.pick("verb", ["accepts", "rejects", "retries", "rounds"])}_case_${pad(index, 2)}`,
    seconds: draw.between("time", 2, 4000) / 1000,
    failure: draw.oneIn("fails", 18)
      ? draw.pick("type", ["TimeoutError", "AssertionError"])
      : undefined,
  })),
}));

const quoted = (cell: string) => (/[",]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
const csv = [
  "tracking,carrier,destination,cost,status,note",
  ...shipments.map(({ tracking, carrier, destination, cents, status, note }) =>
    [tracking, carrier, destination, money(cents), status, note].map(quoted).join(),
  ),
];

const yaml = [
  "# A service takes these unless it sets its own.\ndefaults:\n  production:\n    replicas: 2\nservices:",
  ...services.flatMap(({ name, tier, version, staging, production }) => [
    `  - name: ${name}\n    tier: ${tier}\n    version: "${version}"\n    staging:\n      replicas: ${staging}`,
    ...(production ? [`    production:\n      replicas: ${production}`] : []),
  ]),
];

const xml = [
  '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>',
  ...testSuites.flatMap(({ name, cases }) => [
    `  <testsuite name="${name}" tests="${cases.length}">`,
    ...cases.map(
      ({ name, seconds, failure }) =>
        `    <testcase name="${name}" time="${seconds}"${failure ? `>\n      <failure type="${failure}" message="did not reach &quot;done&quot;"/>\n    </testcase>` : "/>"}`,
    ),
    "  </testsuite>",
  ]),
  "</testsuites>",
];

const pageCount = Math.ceil(deliveries.length / PAGE_SIZE);
const deliveryPages = Array.from({ length: pageCount }, (_, index) => {
  const rows = deliveries
    .slice(index * PAGE_SIZE, (index + 1) * PAGE_SIZE)
    .map(({ id, ...rest }) => `{"id":${id},${JSON.stringify(rest).slice(1)}`);
  const next = index + 1 < pageCount ? `"/api/deliveries?page=${index + 2}"` : "null";
  return [
    `/api/deliveries${index ? `?page=${index + 1}` : ""}`,
    { type: "application/json", body: `{"data":[${rows.join()}],"next":${next}}` },
  ];
});

export const exportedFiles: Record<string, { type: string; body: string }> = {
  "/exports/shipments.csv": { type: "text/csv", body: `${csv.join("\n")}\n` },
  "/deploy/services.yaml": { type: "application/yaml", body: `${yaml.join("\n")}\n` },
  "/ci/nightly.xml": { type: "application/xml", body: `${xml.join("\n")}\n` },
  ...Object.fromEntries(deliveryPages),
};
