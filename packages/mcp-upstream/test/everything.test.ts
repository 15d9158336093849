import { createRequire } from "node:module";
import { expect, it } from "vitest";
import { nodeSpec, open } from "./helpers.js";

const entry = createRequire(import.meta.url).resolve(
  "@modelcontextprotocol/server-everything/dist/index.js",
);

it("works with server-everything", async () => {
  const upstream = open(nodeSpec([entry, "stdio"]), { canElicit: true });
  const call = (...args) => upstream.callTool(...args);
  expect((await upstream.listTools()).map((tool) => tool.name)).toContain("get-sum");
  expect((await call("get-sum", { a: 2, b: 3 })).content[0].text).toContain("5");
  expect((await call("get-tiny-image")).content.map((block) => block.type)).toContain("image");
  const weather = await call("get-structured-content", { location: "Chicago" });
  expect(weather.structuredContent).toHaveProperty("temperature");

  const steps = [];
  const onProgress = ({ progress }) => steps.push(progress);
  await call("trigger-long-running-operation", { duration: 0.1, steps: 2 }, { onProgress });
  expect(steps).toEqual([1, 2]);

  const onElicit = () => ({ action: "accept", content: { name: "Ada" } });
  const answered = await call("trigger-elicitation-request", {}, { onElicit });
  expect(JSON.stringify(answered)).toContain("Name: Ada");
});
