import { customers } from "./customers.js";
import { addDays } from "./dates.js";
import { seededRandom } from "./random.js";

export interface Invoice {
  id: string;
  customerId: string;
  seats: number;
  /** Whole dollars, so a total is exact in whatever order a script adds it up. */
  amountUsd: number;
  status: "paid" | "open" | "overdue";
  issueDate: string;
  dueDate: string;
}

const COUNT = 1500;
const PAYMENT_DAYS = 30;
/** Fixed, so that the data does not change with the clock. */
const TODAY = "2026-12-01";

const random = seededRandom(3);
const paying = customers.filter((customer) => customer.tier !== "free");

export const invoices: Invoice[] = Array.from({ length: COUNT }, (_, index) => {
  const customer = random.pick(paying);
  const issueDate = addDays(TODAY, -Math.ceil(((COUNT - index) * 365) / COUNT));
  const dueDate = addDays(issueDate, PAYMENT_DAYS);
  const lateInTen = customer.status === "inactive" ? 6 : 1;
  const pastDueStatus = random.between(1, 10) <= lateInTen ? "overdue" : "paid";
  return {
    id: `inv_${String(index + 1).padStart(6, "0")}`,
    customerId: customer.id,
    seats: customer.seats,
    amountUsd: customer.seats * random.between(8, 24),
    status: dueDate < TODAY ? pastDueStatus : "open",
    issueDate,
    dueDate,
  };
});
