import { parseJson } from "./json/json.js";
import { parseXml } from "./markup/xml.js";
import { parseCsv } from "./rows/csv.js";
import { formatCsv } from "./rows/format-csv.js";
import { parseTable } from "./rows/table.js";
import { parseToon } from "./toon/toon.js";
import { formatYaml, parseYaml } from "./yaml/yaml.js";

export type { JsonOptions } from "./json/json.js";
export type { XmlOptions } from "./markup/xml.js";
export type { Cell } from "./rows/cells.js";
export type { CsvOptions } from "./rows/csv.js";
export type { FormatCsvOptions } from "./rows/format-csv.js";
export type { Row, TableOptions } from "./rows/rows.js";
export type { BlockOptions } from "./text/blocks.js";
export { ParseError, type ParseReason } from "./text/errors.js";
export type { YamlOptions } from "./yaml/yaml.js";

export const parse = {
  json: parseJson,
  csv: parseCsv,
  table: parseTable,
  yaml: parseYaml,
  xml: parseXml,
  toon: parseToon,
};

export const format = { csv: formatCsv, yaml: formatYaml };
