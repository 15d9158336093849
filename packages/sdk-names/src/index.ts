export { aliasesFor, isIdentifierName, possibleAliases, shortHash } from "./aliases.js";
export { type NameTable, nameTable } from "./name-table.js";
export { nearestName } from "./nearest.js";
