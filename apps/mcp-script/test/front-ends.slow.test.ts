import { SCENARIOS, SLOW_TOOL, testFrontEnd } from "./front-ends.js";

testFrontEnd("MCP", [SLOW_TOOL]);
testFrontEnd("REST", [SLOW_TOOL]);
testFrontEnd("CLI", [...SCENARIOS, SLOW_TOOL]);
