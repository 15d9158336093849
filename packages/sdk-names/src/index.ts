export { aliasesFor, isIdentifierName, shortHash } from "./aliases.js";
export { nearestName } from "./nearest.js";
