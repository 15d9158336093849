export {
  createToolIndex,
  type SearchHit,
  type SearchOptions,
  type ToolIndex,
  type ToolIndexOptions,
} from "./tool-index.js";
