import { customers, getCustomerById, type Invoice, invoices } from "@x/demo";
import { ALL_SERVERS, type Task } from "../task.js";
import { byKey, median, minutesBetween, sum, top } from "./sums.js";

const servers = ["crm", "billing"] as const;

const overdue = invoices.filter(({ status }) => status === "overdue");
export const totalOf = (some: Invoice[]): number => sum(some, ({ amountUsd }) => amountUsd);
export const overdueOf = (id: string): Invoice[] =>
  overdue.filter(({ customerId }) => customerId === id);
export const debts = customers.map((customer) => ({
  ...customer,
  owed: totalOf(overdueOf(customer.id)),
}));

const customerOf = ({ customerId }: Invoice) => getCustomerById(customerId);
const PASTED_IDS = ["cus_0042", "cus_0731", "cus_0318", "cus_042", "cus_0500"];

export const accountTasks: Task[] = [
  {
    id: "biggest-lapsed",
    servers,
    request:
      "Of the customers who are no longer active, which has the most seats? I need the address we send its bills to and how much of its debt is overdue.",
    form: '{"company": string, "sendTo": string, "dollars": number}',
    truth: top(
      debts.filter(({ status }) => status === "inactive"),
      1,
      ({ seats }) => seats,
    ).map(({ id, name, owed }) => ({
      company: name,
      sendTo: getCustomerById(id)?.billingEmail,
      dollars: owed,
    }))[0],
  },
  {
    id: "debt-by-country",
    servers,
    request: "How much money is overdue in each country? Leave out countries where nothing is.",
    form: '{"<country, as the CRM writes it>": dollars, ...}',
    truth: byKey(overdue, (invoice) => customerOf(invoice)?.country, totalOf),
  },
  {
    id: "top-debtors",
    servers,
    request: "Give me the five companies with the most money overdue, worst first.",
    form: '[{"company": string, "dollars": number}, ...]',
    truth: top(debts, 5, ({ owed }) => owed).map(({ name, owed }) => ({
      company: name,
      dollars: owed,
    })),
  },
  {
    id: "ageing",
    servers,
    request:
      "Today is 1 December 2026. Split our overdue money by how many days ago it should have been paid: up to 30, 31 to 90, and more than 90.",
    form: '{"upTo30": dollars, "upTo90": dollars, "older": dollars}',
    truth: byKey(
      overdue,
      ({ dueDate }) => {
        const days = minutesBetween(dueDate, "2026-12-01") / 1440;
        return days <= 30 ? "upTo30" : days <= 90 ? "upTo90" : "older";
      },
      totalOf,
    ),
  },
  {
    id: "billed-by-month",
    servers,
    request:
      "How much did we bill in each month of the third quarter of 2026, paid or not? Go by the day the bill went out.",
    form: '{"2026-07": dollars, "2026-08": dollars, "2026-09": dollars}',
    truth: byKey(invoices, ({ issueDate }) => /^2026-0[789]/.exec(issueDate)?.[0], totalOf),
  },
  {
    id: "renewals",
    servers,
    request:
      "Which of our active enterprise customers in the US come up for renewal in the first quarter of 2028? Alphabetical order, please.",
    form: '["<company>", ...]',
    truth: customers
      .filter(
        ({ tier, status, country }) =>
          tier === "enterprise" && status === "active" && country === "US",
      )
      .filter(({ id }) => /^2028-0[123]/.test(getCustomerById(id)?.renewalDate ?? ""))
      .map(({ name }) => name)
      .sort(),
  },
  {
    id: "pasted-ids",
    servers,
    request: `Someone sent me these customer numbers, and some may be mistyped: ${PASTED_IDS.join(", ")}. Where do we send the bills for each? Put null for those that do not exist.`,
    form: '{"<customer number>": "<address>" or null, ...}',
    truth: Object.fromEntries(
      PASTED_IDS.map((id) => [id, getCustomerById(id)?.billingEmail ?? null]),
    ),
  },
  {
    id: "quiet-accounts",
    servers: ALL_SERVERS,
    request:
      "Which active enterprise customers have not been sent a bill on or after 1 July 2026? Alphabetical order.",
    form: '["<company>", ...]',
    truth: customers
      .filter(({ tier, status }) => tier === "enterprise" && status === "active")
      .filter(
        ({ id }) =>
          !invoices.some(
            ({ customerId, issueDate }) => customerId === id && issueDate >= "2026-07-01",
          ),
      )
      .map(({ name }) => name)
      .sort(),
  },
  {
    id: "median-bill",
    servers: ALL_SERVERS,
    request:
      "What is the median size of a paid bill for enterprise customers, and for pro customers? With an even number of bills, take the mean of the middle two.",
    form: '{"enterprise": dollars, "pro": dollars}',
    truth: byKey(
      invoices.filter(({ status }) => status === "paid"),
      (invoice) => customerOf(invoice)?.tier,
      (group) => median(group.map(({ amountUsd }) => amountUsd)),
    ),
  },
];
