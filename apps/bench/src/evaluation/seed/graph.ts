import { customers } from "@x/demo";
import { generate } from "./draw.js";

export interface Graph {
  entities: { name: string; entityType: string; observations: string[] }[];
  relations: { from: string; to: string; relationType: string }[];
}

/** Each project with those that it depends on. */
export const dependencies: Record<string, string[]> = {
  Atlas: [],
  Beacon: ["Atlas"],
  Comet: ["Beacon"],
  Dune: ["Comet", "Ember"],
  Ember: [],
  Fjord: ["Ember"],
  Grove: ["Dune", "Beacon"],
};
export const retired = ["Comet", "Fjord"];

const NAMES = "Ada Ben Cyra Dov Elin Femi Gus Hedy Ines Jun Kofi Lale".split(" ");

export const people = generate("person", NAMES.length, (draw, index) => ({
  name: NAMES[index] ?? "",
  city: draw.pick("city", ["Lisbon", "Oslo", "Nairobi"]),
  projects: Object.keys(dependencies).filter((project) => draw.oneIn(project, 3)),
}));

export const accounts = customers
  .filter(({ tier }) => tier === "enterprise")
  .slice(0, 30)
  .map((customer, index) => ({ customer, manager: NAMES[index % 4] ?? "" }));

export const graph: Graph = {
  entities: [
    ...people.map(({ name, city }) => ({
      name,
      entityType: "person",
      observations: ["Works full time", `Based in ${city}`],
    })),
    ...Object.keys(dependencies).map((name) => ({
      name,
      entityType: "project",
      observations: [`Status: ${retired.includes(name) ? "retired" : "live"}`],
    })),
    ...accounts.map(({ customer }) => ({
      name: customer.name,
      entityType: "account",
      observations: [],
    })),
  ],
  relations: [
    ...people.flatMap(({ name, projects }) =>
      projects.map((to) => ({ from: name, to, relationType: "works_on" })),
    ),
    ...Object.entries(dependencies).flatMap(([from, needs]) =>
      needs.map((to) => ({ from, to, relationType: "depends_on" })),
    ),
    ...accounts.map(({ customer, manager }) => ({
      from: manager,
      to: customer.name,
      relationType: "manages",
    })),
  ],
};
