import { formatYaml, parseYaml } from "../yaml/yaml.js";

export default { parse: parseYaml, format: formatYaml };
