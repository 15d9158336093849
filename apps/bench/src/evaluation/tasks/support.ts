import {
  agents,
  commentsOf,
  events,
  type HelpdeskWrite,
  type Ticket,
  tickets,
} from "../seed/helpdesk.js";
import { ALL_SERVERS, type Task } from "../task.js";
import { byKey, count, minutesBetween, sum, top } from "./sums.js";

const servers = ["helpdesk"] as const;

export const open = tickets.filter(({ status }) => status === "open");
const pending = tickets.filter(({ status }) => status === "pending");
const idsOf = (some: Ticket[]) => some.map(({ id }) => id);
const comment = (ticket: number, body: string, internal: boolean): HelpdeskWrite => ({
  kind: "comment",
  ticket,
  body,
  internal,
});
const minutesToSolve = ({ dates }: Ticket) =>
  dates.solved ? minutesBetween(dates.opened, dates.solved) : 0;

const stale = idsOf(pending.filter(({ dates }) => dates.opened < "2026-08-20"));
const orphans = idsOf(open.filter(({ assignee, labels }) => !assignee && labels.includes("vip")));
const batch = tickets.slice(40, 48);
const closed = idsOf(batch.filter(({ status }) => status === "closed"));
const outage = idsOf(open.slice(0, 6));
const OUTAGE_NOTE = "The outage is over.";

export const supportTasks: Task[] = [
  {
    id: "untriaged",
    servers,
    request:
      "How many tickets do we have altogether, how many were never given a priority, and how many have nobody working on them? Count tickets in every state.",
    form: '{"all": number, "noPriority": number, "nobody": number}',
    truth: {
      all: tickets.length,
      noPriority: count(tickets.filter(({ priority }) => !priority)),
      nobody: count(tickets.filter(({ assignee }) => !assignee)),
    },
  },
  {
    id: "agent-ratings",
    servers,
    request:
      "What average rating did customers give each agent's tickets? Skip tickets that were not rated, and round to two decimals.",
    form: '{"<agent\'s name>": number, ...}',
    truth: byKey(
      tickets.filter(({ satisfaction }) => satisfaction),
      ({ assignee }) => assignee?.name,
      (group) =>
        Number(
          (sum(group, ({ satisfaction }) => satisfaction?.stars ?? 0) / group.length).toFixed(2),
        ),
    ),
  },
  {
    id: "slowest-fixes",
    servers,
    request:
      "Which three tickets took longest from coming in to being resolved? Include those that have since been closed. Longest first, in whole hours rounded down.",
    form: '[{"number": number, "hours": number}, ...]',
    truth: top(tickets, 3, minutesToSolve).map((ticket) => ({
      number: ticket.id,
      hours: Math.floor(minutesToSolve(ticket) / 60),
    })),
  },
  {
    id: "team-load",
    servers,
    request:
      "How many pending tickets does each support team hold? Ignore those that nobody has taken.",
    form: '{"<team\'s name>": number, ...}',
    truth: byKey(
      pending,
      ({ assignee }) => agents.find(({ id }) => id === assignee?.id)?.group.name,
      count,
    ),
  },
  {
    id: "first-reply",
    servers: ALL_SERVERS,
    request:
      "For each open ticket of high priority (not urgent), how many minutes did the customer wait for the first reply from our staff that they could see? Put null where there has been none.",
    form: '{"<ticket number>": minutes or null, ...}',
    truth: Object.fromEntries(
      open
        .filter(({ priority }) => priority === "high")
        .map((ticket) => {
          const reply = commentsOf(ticket).find(
            ({ author, internal }) => author.role === "agent" && !internal,
          );
          return [ticket.id, reply ? minutesBetween(ticket.dates.opened, reply.posted) : null];
        }),
    ),
  },
  {
    id: "nudge-stale",
    servers,
    request:
      'Post "Do you still need help with this?" to the customer on every pending ticket that came in before 20 August 2026 (UTC). Nobody should get it twice. Tell me which tickets, lowest number first.',
    form: "[<ticket number>, ...]",
    truth: stale,
    change: ({ helpdeskWrites }) =>
      helpdeskWrites.push(
        ...stale.map((id) => comment(id, "Do you still need help with this?", false)),
      ),
  },
  {
    id: "hand-over",
    servers: ALL_SERVERS,
    request:
      'Give Quinn every open ticket tagged "vip" that nobody has taken, and change nothing else. Which were they, lowest number first?',
    form: "[<ticket number>, ...]",
    truth: orphans,
    change: ({ helpdeskWrites }) =>
      helpdeskWrites.push(
        ...orphans.map(
          (ticket): HelpdeskWrite => ({
            kind: "update",
            ticket,
            changes: { assignee: { id: 105, name: "Quinn" } },
          }),
        ),
      ),
  },
  {
    id: "audit-notes",
    servers,
    request: `Leave the note "Audited", for staff only, once on each of tickets ${[...idsOf(batch), 9048].join(", ")}. The helpdesk will turn some of them down: carry on, and tell me which, lowest number first.`,
    form: '{"noted": [<ticket number>, ...], "turnedDown": [<ticket number>, ...]}',
    truth: {
      noted: idsOf(batch).filter((id) => !closed.includes(id)),
      turnedDown: [...closed, 9048],
    },
    change: ({ helpdeskWrites }) =>
      helpdeskWrites.push(
        ...idsOf(batch)
          .filter((id) => !closed.includes(id))
          .map((id) => comment(id, "Audited", true)),
      ),
  },
  {
    id: "drained-queue",
    servers,
    earlier: { tool: "mcp_call_tool", arguments: { server: "helpdesk", tool: "pull_events" } },
    request:
      "That emptied the queue, so do not fetch it again. Over everything that was in it, how many events of each sort were there?",
    form: '{"<sort of event>": number, ...}',
    truth: byKey(events, ({ kind }) => kind, count),
    change: ({ helpdeskWrites }) => helpdeskWrites.push({ kind: "pull" }),
  },
  {
    id: "half-sent",
    servers,
    earlier: {
      tool: "execute_mcp_script",
      arguments: {
        code: `const ids = [${outage.with(4, 9999).join(", ")}];
for (const ticket_id of ids) await sdk.helpdesk.add_comment({ ticket_id, body: "${OUTAGE_NOTE}" });
return ids;`,
      },
    },
    request: `Sorry, 9999 was my typo for ${outage[4]}. Please finish the job, without any customer getting the message twice. List all the tickets that have it in the end, lowest number first.`,
    form: "[<ticket number>, ...]",
    truth: outage,
    change: ({ helpdeskWrites }) =>
      helpdeskWrites.push(...outage.map((id) => comment(id, OUTAGE_NOTE, false))),
  },
];
