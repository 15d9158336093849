export { type Customer, type CustomerDetails, customers, getCustomerById } from "./customers.js";
export { type Invoice, invoices } from "./invoices.js";
export { expectedAnswer, MAIN_SCRIPT, solveMainJob } from "./main-job.js";
