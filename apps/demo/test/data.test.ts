import { expect, test } from "vitest";
import * as demo from "../src/index.js";

const { customers, invoices, expectedAnswer } = demo;
const distinct = (rows, key) => new Set(rows.map((row) => row[key]));

test("exports", () => {
  expect(Object.keys(demo).sort()).toEqual([
    "MAIN_SCRIPT",
    "customers",
    "expectedAnswer",
    "getCustomerById",
    "invoices",
    "solveMainJob",
  ]);
});

test("500 distinct customers and 1,500 distinct invoices make about 300 KB", () => {
  expect(distinct(customers, "id").size).toBe(500);
  expect(distinct(customers, "name").size).toBe(500);
  expect(distinct(invoices, "id").size).toBe(1500);
  const bytes = JSON.stringify(customers).length + JSON.stringify(invoices).length;
  expect(bytes).toBeGreaterThan(300_000);
  expect(bytes).toBeLessThan(320_000);
});

test("every tier and status occurs", () => {
  expect(distinct(customers, "tier")).toEqual(new Set(["enterprise", "pro", "free"]));
  expect(distinct(customers, "status")).toEqual(new Set(["active", "inactive"]));
  expect(distinct(invoices, "status")).toEqual(new Set(["paid", "open", "overdue"]));
});

test("every invoice belongs to a customer", () => {
  expect(invoices.filter((invoice) => !demo.getCustomerById(invoice.customerId))).toEqual([]);
});

test("the main job's customer has several overdue invoices, and others that must be left out", () => {
  const { id } = customers.find((customer) => customer.name === expectedAnswer.name);
  const all = invoices.filter((invoice) => invoice.customerId === id);
  expect(expectedAnswer.overdueInvoices).toBeGreaterThanOrEqual(3);
  expect(all.length).toBeGreaterThan(expectedAnswer.overdueInvoices);
});
