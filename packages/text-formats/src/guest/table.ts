import { parseTable } from "../rows/table.js";

export default { parse: parseTable };
