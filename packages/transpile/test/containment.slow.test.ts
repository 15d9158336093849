import { testContainment } from "./containment.js";
import { IMPLEMENTATIONS } from "./helpers.js";

// Each new esbuild worker takes most of a second to load.
testContainment(IMPLEMENTATIONS.find(({ name }) => name === "esbuild"));
