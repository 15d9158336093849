import { dependencies, people, retired } from "../seed/graph.js";
import { ALL_SERVERS, type Task } from "../task.js";
import { byKey } from "./sums.js";

const servers = ["memory"] as const;

const needs = (project: string, wanted: string): boolean =>
  (dependencies[project] ?? []).some((other) => other === wanted || needs(other, wanted));
const staffOf = (project: string) => people.filter(({ projects }) => projects.includes(project));
const namesOf = (some: typeof people) => some.map(({ name }) => name).sort();

export const knowledgeTasks: Task[] = [
  {
    id: "who-is-where",
    servers,
    request:
      'In my saved notes, each person has a remark like "Based in Rome" and is linked to projects by "works_on". Who works on Comet or Ember, city by city? Names in alphabetical order, each once.',
    form: '{"<city>": ["<name>", ...], ...}',
    truth: byKey(
      [...new Set([...staffOf("Comet"), ...staffOf("Ember")])],
      ({ city }) => city,
      namesOf,
    ),
  },
  {
    id: "knock-on",
    servers: ALL_SERVERS,
    request:
      'My saved notes link each project to those it needs by "depends_on". If Atlas goes down, which other projects are hit, directly or not? Alphabetical order.',
    form: '["<project>", ...]',
    truth: Object.keys(dependencies).filter((project) => needs(project, "Atlas")),
  },
  {
    id: "new-colleague",
    servers,
    request:
      'Remember that we have a new "person", Milo, with the one remark "Based in Oslo". He "works_on" Dune. Who is on Dune now, in alphabetical order?',
    form: '["<name>", ...]',
    truth: [...namesOf(staffOf("Dune")), "Milo"],
    change({ entities, relations }) {
      entities.push({ name: "Milo", entityType: "person", observations: ["Based in Oslo"] });
      relations.push({ from: "Milo", to: "Dune", relationType: "works_on" });
    },
  },
  {
    id: "forget-retired",
    servers,
    request:
      'Forget every project that my saved notes mark "Status: retired", along with its links. Tell me which went, and who was linked to any of them by "works_on". Alphabetical order, each once.',
    form: '{"forgotten": ["<project>", ...], "people": ["<name>", ...]}',
    truth: { forgotten: retired, people: namesOf([...new Set(retired.flatMap(staffOf))]) },
    change(world) {
      world.entities = world.entities.filter(({ name }) => !retired.includes(name));
      world.relations = world.relations.filter(
        ({ from, to }) => !retired.includes(from) && !retired.includes(to),
      );
    },
  },
  // The weather is fixed in the source of server-everything.
  {
    id: "weather",
    servers: ["everything"],
    request:
      "Of New York, Chicago and Los Angeles, where is it warmest right now, and by how many degrees does it beat the coldest? Use the readings as they come.",
    form: '{"city": string, "lead": number}',
    truth: { city: "Los Angeles", lead: 73 - 33 },
  },
  {
    id: "calculator",
    servers: ["everything"],
    request:
      "I am checking the test server's arithmetic. Have it add 1250.5 and -300.25, then have it add 49 to what it said. What two numbers did it give?",
    form: "[number, number]",
    truth: [1250.5 - 300.25, 1250.5 - 300.25 + 49],
  },
];
