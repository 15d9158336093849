// A server of the commonest kind: JSON as text, no output schemas, and terse descriptions.
// Its state is the seed plus the log of writes that its one argument names.
import { appendFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";
import { readJsonLines } from "./json-lines.js";
import {
  agents,
  commentsOf,
  events,
  type HelpdeskWrite,
  PRIORITIES,
  STATUSES,
  type Ticket,
  tickets,
} from "./seed/helpdesk.js";

const NOW = "2026-12-01T09:00:00Z";
const [logPath = ""] = process.argv.slice(2);
const writes = readJsonLines<HelpdeskWrite>(logPath);
const state = new Map(structuredClone(tickets).map((ticket) => [ticket.id, ticket]));
writes.forEach(apply);

function apply(write: HelpdeskWrite): void {
  if (write.kind === "update") Object.assign(find(write.ticket), write.changes);
  if (write.kind !== "create") return;
  const { subject, priority, email } = write;
  const id = newestId() + 1;
  state.set(id, {
    id,
    subject,
    status: "open",
    priority,
    requester: { name: email, email, organization: null },
    assignee: null,
    labels: [],
    dates: { opened: NOW, solved: null },
    satisfaction: null,
  });
}

function commit(write: HelpdeskWrite): void {
  appendFileSync(logPath, `${JSON.stringify(write)}\n`);
  writes.push(write);
  apply(write);
}

function newestId(): number {
  return Math.max(...state.keys());
}

function find(id: number): Ticket {
  const ticket = state.get(id);
  if (!ticket) throw new Error(`Ticket ${id} not found`);
  return ticket;
}

function findEditable(id: number): Ticket {
  if (find(id).status === "closed") throw new Error(`Ticket ${id} is closed and cannot be changed`);
  return find(id);
}

function assigneeOf(id: number): Ticket["assignee"] {
  const agent = agents.find((agent) => agent.id === id);
  if (!agent) throw new Error(`Agent ${id} not found`);
  return { id, name: agent.display_name };
}

function thread(ticket: Ticket) {
  const seeded = tickets.filter(({ id }) => id === ticket.id).flatMap(commentsOf);
  const added = writes
    .filter((write) => write.kind === "comment")
    .filter((write) => write.ticket === ticket.id);
  return [
    ...seeded,
    ...added.map(({ body, internal }, index) => ({
      id: ticket.id * 10 + seeded.length + index,
      author: { name: "API", role: "agent" },
      internal,
      body,
      posted: NOW,
    })),
  ];
}

const server = new McpServer({ name: "helpdesk", version: "1.0.0" });
const json = (value: unknown) => ({
  content: [{ type: "text" as const, text: JSON.stringify(value) }],
});
const READ = { annotations: { readOnlyHint: true } };
const ticket_id = z.number();
const status = z.enum(STATUSES).optional();
const priority = z.enum(PRIORITIES).optional();

server.registerTool(
  "list_tickets",
  {
    ...READ,
    description: "List tickets, one page at a time.",
    inputSchema: {
      status,
      cursor: z.string().optional(),
      limit: z.number().min(1).max(50).default(25),
    },
  },
  ({ status, cursor = "", limit }) => {
    const after = Number(Buffer.from(cursor, "base64url").toString());
    if (Number.isNaN(after)) throw new Error("Invalid cursor");
    const all = [...state.values()].filter((ticket) => !status || ticket.status === status);
    const rest = all.filter(({ id }) => id > after);
    const data = rest.slice(0, limit);
    const next =
      rest.length > limit ? Buffer.from(`${data.at(-1)?.id}`).toString("base64url") : null;
    return json({ data, paging: { total: all.length, next } });
  },
);

server.registerTool(
  "get_ticket",
  { ...READ, description: "Get a ticket and its conversation.", inputSchema: { ticket_id } },
  ({ ticket_id }) => json({ ticket: find(ticket_id), comments: thread(find(ticket_id)) }),
);

server.registerTool("list_agents", { ...READ, description: "List agents." }, () =>
  json({ data: agents }),
);

server.registerTool(
  "add_comment",
  {
    description: "Comment on a ticket.",
    inputSchema: { ticket_id, body: z.string(), internal: z.boolean().default(false) },
  },
  ({ ticket_id, body, internal }) => {
    commit({ kind: "comment", ticket: findEditable(ticket_id).id, body, internal });
    return json({ comment: thread(find(ticket_id)).at(-1) });
  },
);

server.registerTool(
  "update_ticket",
  {
    description: "Update a ticket.",
    inputSchema: { ticket_id, status, priority, assignee_id: z.number().optional() },
  },
  ({ ticket_id, status, priority, assignee_id }) => {
    const ticket = findEditable(ticket_id);
    const assignee = assignee_id === undefined ? undefined : assigneeOf(assignee_id);
    const changes = Object.entries({ status, priority, assignee }).filter(
      ([key, value]) => value && !isDeepStrictEqual(value, ticket[key as keyof Ticket]),
    );
    commit({ kind: "update", ticket: ticket_id, changes: Object.fromEntries(changes) });
    return json({ ticket });
  },
);

server.registerTool(
  "create_ticket",
  {
    description: "Open a ticket.",
    inputSchema: { subject: z.string(), requester_email: z.string(), priority },
  },
  ({ subject, requester_email, priority = null }) => {
    commit({ kind: "create", subject, email: requester_email, priority });
    return json({ ticket: find(newestId()) });
  },
);

server.registerTool("pull_events", { description: "Take all events off the queue." }, () => {
  const isEmpty = writes.some(({ kind }) => kind === "pull");
  commit({ kind: "pull" });
  return json({ data: isEmpty ? [] : events });
});

await server.connect(new StdioServerTransport());
