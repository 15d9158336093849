import { cachedPrices } from "../seed/cache.js";
import { orders, payments, products } from "../seed/shop.js";
import type { Task } from "../task.js";
import { totals } from "./totals.js";

const captured = payments.filter(({ state }) => state === "captured");
const stale = cachedPrices.filter(({ cents, cached }) => cents !== cached).map(({ sku }) => sku);
const owed = totals(
  orders
    .filter(({ status }) => status === "open")
    .map(({ product, quantity }) => [product.sku, quantity]),
);

export const postgresTasks: Task[] = [
  {
    id: "regional-revenue",
    servers: ["postgres"],
    request:
      "From our shop database, what was the revenue in each region from delivered orders placed in the third quarter of 2026 (UTC)? Leave out test accounts.",
    form: "{ [region]: number }, to the cent",
    truth: totals(
      orders
        .filter(
          ({ status, placed, account }) =>
            status === "delivered" && !account.isTest && placed >= "2026-07" && placed < "2026-10",
        )
        .map(({ account, cents }) => [account.region, cents]),
      100,
    ),
  },
  {
    id: "double-charges",
    servers: ["postgres"],
    request:
      "Some orders in our shop database had a payment captured more than once. Which payments should we refund? Each order keeps its earliest captured payment.",
    form: "string[], the payment ids in ascending order",
    truth: captured
      .filter(({ order }, index) => captured[index - 1]?.order === order)
      .map(({ id }) => id),
  },
  {
    id: "stock-shortfall",
    servers: ["postgres"],
    request:
      "In our shop database, which products have too little stock to fill all their open orders? I need those that are short by 40 units or more.",
    form: "{ [sku]: number }, the units short",
    truth: Object.fromEntries(
      products
        .map(({ sku, stock }) => [sku, (owed[sku] ?? 0) - stock] as const)
        .filter(([, short]) => short >= 40),
    ),
  },
  {
    id: "stale-prices",
    servers: ["postgres", "redis"],
    request:
      "Redis caches some product prices under price:<sku>. Delete the cached prices that differ from the price in our shop database, and leave the others.",
    form: "string[], the SKUs whose cached price you deleted, in ascending order",
    truth: stale,
    change({ redis }) {
      for (const sku of stale) delete redis[`price:${sku}`];
    },
  },
];
