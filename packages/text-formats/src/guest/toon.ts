import { parseToon } from "../toon/toon.js";

export default { parse: parseToon };
