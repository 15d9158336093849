import { parseCsv } from "../rows/csv.js";
import { formatCsv } from "../rows/format-csv.js";

export default { parse: parseCsv, format: formatCsv };
