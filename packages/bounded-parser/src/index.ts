export { BoundedParser, TooDeep } from "./bounded-parser.js";
