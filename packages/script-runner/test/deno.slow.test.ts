// In this tier, back-ends.ts gives Deno.
import "./like-node.test.js";
import "./runner.test.js";
