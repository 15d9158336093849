import { customers, getCustomerById } from "./customers.js";
import { invoices } from "./invoices.js";

const lapsed = customers.find(({ tier, status }) => tier === "enterprise" && status === "inactive");
const customer = lapsed && getCustomerById(lapsed.id);
if (!customer) throw new Error("The demo data has no inactive enterprise customer.");

const overdue = invoices.filter(
  ({ customerId, status }) => customerId === customer.id && status === "overdue",
);

/** The main job: find the first inactive enterprise customer, look it up, total what is overdue. */
export const expectedAnswer = {
  name: customer.name,
  billingEmail: customer.billingEmail,
  overdueInvoices: overdue.length,
  overdueUsd: overdue.reduce((total, invoice) => total + invoice.amountUsd, 0),
};
