import {
  CHANGELOG,
  expenses,
  notes,
  orders,
  reportDates,
  requests,
  services,
} from "../seed/files.js";
import { ALL_SERVERS, FILES, type Task } from "../task.js";
import { byKey, count, sum, top } from "./sums.js";

const servers = ["files"] as const;

const sold = orders.filter(({ cancelled }) => !cancelled).flatMap(({ items }) => items);
const unitsBySku = byKey(
  sold,
  ({ sku }) => sku,
  (group) => sum(group, ({ qty }) => qty),
);
const small = services.filter(({ deploy }) => deploy.replicas < 3);
const oldReports = reportDates
  .filter((date) => date < "2026-10-01")
  .map((date) => `report-${date}.txt`);
const WANTED = ["auth", "billing", "search", "gateway"];

export const documentTasks: Task[] = [
  {
    id: "vendor-spend",
    servers,
    request: `${FILES}/finance/expenses.csv is a spreadsheet export, quoted in the usual way, with the header date,vendor,category,amount (dollars, like 12.50). What did we spend on travel with each vendor, in cents?`,
    form: '{"<vendor>": cents, ...}',
    truth: byKey(
      expenses.filter(({ category }) => category === "travel"),
      ({ vendor }) => vendor,
      (group) => sum(group, ({ cents }) => cents),
    ),
  },
  {
    id: "server-errors",
    servers,
    request: `The lines of ${FILES}/logs/access.log look like "2026-11-28T00:07:00Z GET /search?page=2 200 81ms". How many 5xx responses did each endpoint give on 29 November (UTC)? Ignore query strings.`,
    form: '{"<endpoint, such as /search>": number, ...}',
    truth: byKey(
      requests.filter(({ time, status }) => time.startsWith("2026-11-29") && status >= 500),
      ({ path }) => path,
      count,
    ),
  },
  {
    id: "best-sellers",
    servers: ALL_SERVERS,
    request: `${FILES}/shop/orders.jsonl has one order a line, like {"order":1,"cancelled":false,"items":[{"sku":"SKU-10","qty":2}]}. Which three products sold the most units, not counting cancelled orders? Best first.`,
    form: '[{"sku": string, "units": number}, ...]',
    truth: top(Object.entries(unitsBySku), 3, ([, units]) => units).map(([sku, units]) => ({
      sku,
      units,
    })),
  },
  {
    id: "unticked",
    servers,
    request: `Count the unticked boxes ("- [ ]") in every Markdown file under ${FILES}/notes, subfolders too. Leave out files that have none.`,
    form: '{"<path below notes, such as a/b.md>": number, ...}',
    truth: byKey(
      notes
        .filter(({ name }) => name.endsWith(".md"))
        .flatMap(({ name, boxes }) => boxes.filter(({ isDone }) => !isDone).map(() => name)),
      (name) => name,
      count,
    ),
  },
  {
    id: "service-versions",
    servers,
    request: `Each service should have a NAME.json in ${FILES}/services with a top-level "version". Which versions are ${WANTED.join(", ")} on? Put null where the file is missing.`,
    form: '{"<service>": string or null, ...}',
    truth: Object.fromEntries(
      WANTED.map((wanted) => [
        wanted,
        services.find(({ name }) => name === wanted)?.version ?? null,
      ]),
    ),
  },
  {
    id: "scale-up",
    servers,
    request: `Each JSON file in ${FILES}/services describes a service, with its "name" and "deploy": {"replicas": ...}. Add exactly one replica to every service that has fewer than three, and keep the rest of each file. Tell me the new numbers of those you changed.`,
    form: '{"<service>": number, ...}',
    truth: Object.fromEntries(small.map(({ name, deploy }) => [name, deploy.replicas + 1])),
    change({ files }) {
      for (const service of small) {
        const deploy = { ...service.deploy, replicas: service.deploy.replicas + 1 };
        files[`services/${service.name}.json`] = JSON.stringify({ ...service, deploy });
      }
    },
  },
  {
    id: "changelog",
    servers: ALL_SERVERS,
    request: `In ${FILES}/CHANGELOG.md the newest release comes first, under a heading like "## 1.4.0". Just above it, add the next minor release: its heading, a blank line, "- Refunds up to $100.", and a blank line. Which version is that?`,
    form: '{"version": string}',
    truth: { version: "2.8.0" },
    change({ files }) {
      files["CHANGELOG.md"] = CHANGELOG.replace(
        "## ",
        () => "## 2.8.0\n\n- Refunds up to $100.\n\n## ",
      );
    },
  },
  {
    id: "archive-reports",
    servers,
    request: `The reports in ${FILES}/reports are named like report-2026-01-31.txt. Put those from before October 2026 into a new folder called archive inside it. Which did you put there, oldest first?`,
    form: '["<file name>", ...]',
    truth: oldReports,
    change({ files }) {
      for (const name of oldReports) {
        files[`reports/archive/${name}`] = files[`reports/${name}`] ?? "";
        delete files[`reports/${name}`];
      }
    },
  },
];
