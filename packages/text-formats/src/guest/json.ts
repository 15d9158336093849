import { parseJson } from "../json/json.js";

export default { parse: parseJson };
