// The pages of a staff portal.
import { addMinutes, generate } from "../../seed/draw.js";
import { products } from "./shop.js";
import { money, pad } from "./values.js";

const PAGE_SIZE = 60;
const DASHBOARDS = ["sales", "stock", "returns", "freight", "support", "finance"];

export const claims = generate("claim", 100, (draw, index) => ({
  id: `EX-${2400 + index}`,
  employee: `Employee ${pad(draw.between("employee", 1, 40), 3)}`,
  category: draw.pick("category", ["Travel", "Meals", "Equipment"]),
  cents: draw.between("amount", 400, 30_000),
  status: draw.pick("status", ["Pending", "Pending", "Approved", "Rejected"]),
}));

export const incidents = generate("incident", 140, (draw, index) => ({
  id: `INC-${300 + index}`,
  date: addMinutes("2026-01-02T00:00:00Z", index * 3300).slice(0, 10),
  service: draw.pick("service", ["Checkout", "Search", "Mail", "Warehouse"]),
  severity: draw.pick("severity", ["Major", "Minor", "Minor", "Minor"]),
  cause: draw.pick("cause", ["Deployment", "Capacity", "Supplier"]),
  minutes: draw.between("minutes", 8, 200),
}));

const dashboards = DASHBOARDS.map((name) => ({
  name,
  widgets: generate(`${name}widget`, 20, (draw, index) => ({
    path: `/api/widgets/${name}-${pad(index + 1, 2)}`,
    status: draw.oneIn("broken", 13) ? draw.pick("status", [403, 404, 500, 503]) : 200,
  })),
}));

export const brokenEndpoints: Record<string, number> = Object.fromEntries(
  dashboards
    .flatMap(({ widgets }) => widgets)
    .filter(({ status }) => status !== 200)
    .map(({ path, status }) => [path, status]),
);

const page = (title: string, body: string) =>
  `<!doctype html><html lang="en"><title>${title}</title><main><h1>${title}</h1>${body}</main></html>`;
const link = (href: string, text: string) => `<a href="${href}">${text}</a>`;
const row = (tag: string, cells: unknown[]) =>
  `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join("")}</tr>`;
const table = (header: string[], rows: unknown[][]) =>
  `<table><thead>${row("th", header)}</thead><tbody>${rows.map((cells) => row("td", cells)).join("")}</tbody></table>`;

const pageCount = Math.ceil(products.length / PAGE_SIZE);
const catalogPages = Array.from({ length: pageCount }, (_, index) => {
  const rows = products
    .slice(index * PAGE_SIZE, (index + 1) * PAGE_SIZE)
    .map(({ sku, name, cents, stock }) => [sku, name, `$${money(cents)}`, stock || "Sold out"]);
  const next = index + 1 < pageCount ? link(`/catalog?page=${index + 2}`, "Next") : "";
  return [
    `/catalog${index ? `?page=${index + 1}` : ""}`,
    page(
      "Catalog",
      `${table(["SKU", "Product", "Price", "Stock"], rows)}<nav>Page ${index + 1} of ${pageCount} ${next}</nav>`,
    ),
  ];
});

const fixedPages: Record<string, string> = Object.fromEntries([
  ...catalogPages,
  [
    "/incidents",
    page(
      "Incidents",
      table(
        ["Incident", "Date", "Service", "Severity"],
        incidents.map(({ id, date, service, severity }) => [
          link(`/incidents/${id}`, id),
          date,
          service,
          severity,
        ]),
      ),
    ),
  ],
  ...incidents.map(({ id, date, service, cause, minutes }) => [
    `/incidents/${id}`,
    page(
      id,
      `<p>${service} was disrupted on ${date}.</p><dl><dt>Root cause</dt><dd>${cause}</dd><dt>Downtime</dt><dd>${minutes >= 60 ? `${Math.floor(minutes / 60)} h ` : ""}${minutes % 60} min</dd></dl>`,
    ),
  ]),
  [
    "/dashboards",
    page(
      "Dashboards",
      `<ul>${DASHBOARDS.map((name) => `<li>${link(`/dashboards/${name}`, name)}</li>`).join("")}</ul>`,
    ),
  ],
  ...dashboards.map(({ name, widgets }) => [
    `/dashboards/${name}`,
    page(
      `Dashboard: ${name}`,
      widgets
        .map(
          ({ path }, index) =>
            `<h2>Widget ${index + 1}</h2><script>fetch("${path}").then((response) => response.json())</script>`,
        )
        .join(""),
    ),
  ]),
]);

export const approvalPath = (id: string): string => `/claims/${id}/approve`;

/** The pages by path, as they are after these posts. */
export function portalPages(posts: string[]): Record<string, string> {
  const rows = claims.map(({ id, employee, category, cents, status: seeded }) => {
    const status = posts.includes(approvalPath(id)) ? "Approved" : seeded;
    const form = `<form method="post" action="${approvalPath(id)}"><button>Approve</button></form>`;
    return [id, employee, category, `$${money(cents)}`, status, status === "Pending" ? form : ""];
  });
  const header = ["Claim", "Employee", "Category", "Amount", "Status", "Action"];
  return { ...fixedPages, "/claims": page("Expense claims", table(header, rows)) };
}
