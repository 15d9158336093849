import { parseXml } from "../markup/xml.js";

export default { parse: parseXml };
