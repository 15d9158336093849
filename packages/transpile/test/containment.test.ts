import { testContainment } from "./containment.js";
import { IMPLEMENTATIONS } from "./helpers.js";

testContainment(IMPLEMENTATIONS.find(({ name }) => name === "swc"));
