import { customers } from "@x/demo";
import { addMinutes, generate } from "./draw.js";

export const STATUSES = ["open", "pending", "solved", "closed"] as const;
export const PRIORITIES = ["low", "normal", "high", "urgent"] as const;
const TOPICS = ["login", "export", "invoice", "sso", "api", "mobile", "webhook"];
const FAULTS = ["fails", "is slow", "times out", "shows old data", "needs explaining"];
const CALLERS = ["Ari", "Bo", "Cleo", "Dev", "Eun", "Fay", "Gil", "Hana", "Ivo"];

export const agents = ["Mara", "Noor", "Otis", "Pia", "Quinn", "Ravi", "Sol"].map(
  (name, index) => ({
    id: 101 + index,
    display_name: name,
    group: { id: 1 + (index % 3), name: ["Frontline", "Escalations", "Accounts"][index % 3] ?? "" },
    away_until: index === 2 || index === 3 ? "2026-12-14" : null,
  }),
);

const organizations = customers.filter((_, index) => index % 10 === 3);

export const tickets = generate("ticket", 230, (draw, index) => {
  const status = draw.pick("status", STATUSES);
  const isDone = status === "solved" || status === "closed";
  const opened = addMinutes("2026-08-01T00:00:00Z", index * 700 + draw.between("opened", 0, 600));
  const customer = draw.pick("customer", organizations);
  const agent = draw.pick("agent", agents);
  const caller = draw.pick("caller", CALLERS);
  const topic = draw.pick("topic", TOPICS);
  const isPrivate = draw.oneIn("private", 7);
  return {
    id: 4001 + index,
    subject: `${topic} ${draw.pick("fault", FAULTS)}`,
    status,
    priority: draw.oneIn("untriaged", 8) ? null : draw.pick("priority", PRIORITIES),
    requester: {
      name: caller,
      email: `${caller.toLowerCase()}@${isPrivate ? "mail.example" : new URL(customer.website).host}`,
      organization: isPrivate ? null : { name: customer.name, crm_id: customer.id },
    },
    assignee: !isDone && draw.oneIn("free", 3) ? null : { id: agent.id, name: agent.display_name },
    labels: [topic, ...["regression", "vip"].filter((label) => draw.oneIn(label, 6))],
    dates: {
      opened,
      solved: isDone ? addMinutes(opened, draw.between("solved", 400, 12_000)) : null,
    },
    satisfaction:
      isDone && !draw.oneIn("unrated", 3)
        ? { stars: draw.between("stars", 1, 5), remark: draw.pick("remark", [null, "Thanks"]) }
        : null,
  };
});

export type Ticket = (typeof tickets)[number];

/** Oldest first. The requester writes the first one. */
export function commentsOf({ id, subject, requester, assignee, dates }: Ticket) {
  return generate(`comment${id}.`, assignee ? 2 + (id % 3) : 1, (draw, index) => {
    const agent = index > 0 && !draw.oneIn("requester", 3) ? assignee : null;
    return {
      id: id * 10 + index,
      author: { name: (agent ?? requester).name, role: agent ? "agent" : "customer" },
      internal: agent !== null && draw.oneIn("internal", 3),
      body: index === 0 ? `Hello, ${subject}.` : "Here is an update.",
      posted: addMinutes(dates.opened, index && index * 90 + draw.between("posted", 0, 80)),
    };
  });
}

/** Several times the answer budget. */
export const events = generate("event", 900, (draw, index) => ({
  seq: index + 1,
  kind: draw.pick("kind", ["viewed", "viewed", "replied", "reopened", "escalated"]),
  ticket_id: draw.pick("ticket", tickets).id,
  at: addMinutes("2026-11-25T00:00:00Z", index * 9),
}));

/** One entry of the server's log of writes. An update holds only the fields that it changed. */
export type HelpdeskWrite =
  | { kind: "comment"; ticket: number; body: string; internal: boolean }
  | { kind: "update"; ticket: number; changes: Partial<Ticket> }
  | { kind: "create"; subject: string; email: string; priority: Ticket["priority"] }
  | { kind: "pull" };
