import { approvalPath, brokenEndpoints, claims, incidents } from "../seed/portal.js";
import { products } from "../seed/shop.js";
import { SITE, type Task } from "../task.js";
import { totals } from "./totals.js";

const small = claims
  .filter(
    ({ status, category, cents }) =>
      status === "Pending" && category === "Travel" && cents < 10_000,
  )
  .map(({ id }) => id);

export const playwrightTasks: Task[] = [
  {
    id: "sold-out",
    servers: ["playwright"],
    request: `Go through the catalog at ${SITE}/catalog. Which products priced above $50 are sold out?`,
    form: "{ [sku]: number }, the price in dollars",
    truth: Object.fromEntries(
      products
        .filter(({ stock, cents }) => stock === 0 && cents > 5000)
        .map(({ sku, cents }) => [sku, cents / 100]),
    ),
  },
  {
    id: "approve-claims",
    servers: ["playwright"],
    request: `At ${SITE}/claims, approve every pending travel claim under $100. Leave the rest for me.`,
    form: "string[], the claims that you approved, in ascending order",
    truth: small,
    change({ posts }) {
      posts.push(...small.map(approvalPath));
    },
  },
  {
    id: "checkout-downtime",
    servers: ["playwright"],
    request: `Our incident reports are at ${SITE}/incidents. For the major incidents of the Checkout service, how much downtime did each root cause account for?`,
    form: "{ [root cause, as the reports write it]: number }, in minutes",
    truth: totals(
      incidents
        .filter(({ service, severity }) => service === "Checkout" && severity === "Major")
        .map(({ cause, minutes }) => [cause, minutes]),
    ),
  },
  {
    id: "broken-widgets",
    servers: ["playwright"],
    request: `People say that some widgets do not load. Open each dashboard listed at ${SITE}/dashboards, and tell me which of their API requests fail.`,
    form: '{ [path, beginning "/api/"]: number }, the HTTP status',
    truth: brokenEndpoints,
  },
];
