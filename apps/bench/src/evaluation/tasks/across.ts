import { getCustomerById, invoices } from "@x/demo";
import { payments } from "../seed/files.js";
import { accounts } from "../seed/graph.js";
import { type HelpdeskWrite, type Ticket, tickets } from "../seed/helpdesk.js";
import { FILES, ALL_SERVERS as servers, type Task } from "../task.js";
import { debts, overdueOf, totalOf } from "./accounts.js";
import { byKey, count, sum, top } from "./sums.js";
import { open } from "./support.js";

const customerIdOf = ({ requester }: Ticket) => requester.organization?.crm_id;
const japanese = debts.filter(({ country, owed }) => country === "JP" && owed > 0);
const worst = top(
  debts.filter(({ status }) => status === "active"),
  3,
  ({ owed }) => owed,
);
const flagged = accounts
  .map(({ customer }) => customer)
  .filter(({ status }) => status === "inactive");
const FLAG = "Lapsed as of 2026-12-01";

export const acrossTasks: Task[] = [
  {
    id: "tickets-by-plan",
    servers,
    request:
      'Break all our support tickets down by the plan that the customer is on. Count those from people with no company under "none".',
    form: '{"enterprise": number, "pro": number, "free": number, "none": number}',
    truth: byKey(
      tickets,
      (ticket) => getCustomerById(customerIdOf(ticket) ?? "")?.tier ?? "none",
      count,
    ),
  },
  {
    id: "at-risk",
    servers,
    request:
      "Which companies have both an open support ticket (not pending) and overdue bills, and how much is overdue for each?",
    form: '{"<company>": dollars, ...}',
    truth: Object.fromEntries(
      debts
        .filter(({ id, owed }) => owed > 0 && open.some((ticket) => customerIdOf(ticket) === id))
        .map(({ name, owed }) => [name, owed]),
    ),
  },
  {
    id: "short-payments",
    servers,
    request: `The bank's export ${FILES}/finance/payments.csv has the header invoice,paid and one row for each payment, in dollars. Which payments fall short of what we billed, and by how much?`,
    form: '{"<invoice number>": dollars, ...}',
    truth: Object.fromEntries(
      payments
        .map(
          ({ id, usd }) =>
            [id, totalOf(invoices.filter((invoice) => invoice.id === id)) - usd] as const,
        )
        .filter(([, short]) => short > 0),
    ),
  },
  {
    id: "debt-by-manager",
    servers,
    request:
      'My saved notes say who "manages" which company, by its name. How much is overdue across the companies of each manager?',
    form: '{"<manager>": dollars, ...}',
    truth: byKey(
      accounts,
      ({ manager }) => manager,
      (group) => totalOf(group.flatMap(({ customer }) => overdueOf(customer.id))),
    ),
  },
  {
    id: "japan-report",
    servers,
    request: `Save ${FILES}/finance/japan.csv with the header company,overdue and one row for each customer in Japan (JP) with overdue bills: its name and the whole dollars overdue, unquoted, in alphabetical order. How many rows are there below the header, and what do they add up to?`,
    form: '{"rows": number, "dollars": number}',
    truth: { rows: japanese.length, dollars: sum(japanese, ({ owed }) => owed) },
    change({ files }) {
      const rows = japanese.map(({ name, owed }) => `${name},${owed}`).sort();
      files["finance/japan.csv"] = ["company,overdue", ...rows].join("\n");
    },
  },
  {
    id: "chase-debtors",
    servers,
    request:
      'For each of the three active customers with the most money overdue, raise exactly one high-priority support ticket titled "Overdue: <company>", on behalf of the address that gets their bills. Which companies were they, worst first?',
    form: '["<company>", ...]',
    truth: worst.map(({ name }) => name),
    change: ({ helpdeskWrites }) =>
      helpdeskWrites.push(
        ...worst.map(
          ({ id, name }): HelpdeskWrite => ({
            kind: "create",
            subject: `Overdue: ${name}`,
            email: getCustomerById(id)?.billingEmail ?? "",
            priority: "high",
          }),
        ),
      ),
  },
  {
    id: "flag-lapsed",
    servers,
    request: `Some of the companies in my saved notes are no longer active customers according to the CRM. Add the remark "${FLAG}" to each of those, and tell me which, in alphabetical order.`,
    form: '["<company>", ...]',
    truth: flagged.map(({ name }) => name).sort(),
    change({ entities }) {
      for (const { name, observations } of entities)
        if (flagged.some((customer) => customer.name === name)) observations.push(FLAG);
    },
  },
];
