export { type Customer, type CustomerDetails, customers, getCustomerById } from "./customers.js";
export { type Invoice, invoices } from "./invoices.js";
export { expectedAnswer } from "./main-job.js";
