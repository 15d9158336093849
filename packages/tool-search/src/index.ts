export {
  createToolIndex,
  type SearchHit,
  type SearchOptions,
  type ToolIndex,
} from "./tool-index.js";
