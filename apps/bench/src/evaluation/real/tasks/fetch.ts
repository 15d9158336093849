import { deliveries, services, shipments, testSuites } from "../seed/exports.js";
import { SITE, type Task } from "../task.js";
import { totals } from "./totals.js";

export const fetchTasks: Task[] = [
  {
    id: "freight-claims",
    servers: ["fetch"],
    request: `Last month's shipments are at ${SITE}/exports/shipments.csv. We claim back the cost of each one whose status is lost or damaged. How much do we claim from each carrier?`,
    form: "{ [carrier]: number }, to the cent",
    truth: totals(
      shipments
        .filter(({ status }) => status !== "delivered")
        .map(({ carrier, cents }) => [carrier, cents]),
      100,
    ),
  },
  {
    id: "failed-webhooks",
    servers: ["fetch"],
    request: `Our webhook deliveries are listed at ${SITE}/api/deliveries. Find all the order.paid deliveries that failed after three or more attempts, so that I can send them again.`,
    form: "string[], the delivery ids in ascending order",
    truth: deliveries
      .filter(
        ({ event, status, attempts }) =>
          event === "order.paid" && status === "failed" && attempts >= 3,
      )
      .map(({ id }) => id),
  },
  {
    id: "thin-services",
    servers: ["fetch"],
    request: `A tier 1 service should run at least three replicas in production. According to ${SITE}/deploy/services.yaml, which do not, and what version is each on?`,
    form: "{ [service name]: string }, the version",
    truth: Object.fromEntries(
      services
        .filter(({ tier, production = 2 }) => tier === 1 && production < 3)
        .map(({ name, version }) => [name, version]),
    ),
  },
  {
    id: "nightly-timeouts",
    servers: ["fetch"],
    request: `Last night's test report is at ${SITE}/ci/nightly.xml. Which tests failed with a timeout?`,
    form: 'string[], each as "suite/test", in ascending order',
    truth: testSuites
      .flatMap((suite) =>
        suite.cases
          .filter(({ failure }) => failure === "TimeoutError")
          .map(({ name }) => `${suite.name}/${name}`),
      )
      .sort(),
  },
];
