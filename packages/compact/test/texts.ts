import { createHash } from "node:crypto";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

export const realTokens = (text) => countTokens(text, { disallowedSpecial: new Set() });

const bytes = createHash("shake256", { outputLength: 6000 }).update("seed").digest();
const randomFrom = (first, last) =>
  Array.from({ length: 1500 }, (_, i) =>
    String.fromCodePoint(first + (bytes.readUInt16LE(i * 2) % (last - first + 1))),
  ).join("");

export const texts = {
  english:
    "The committee met on Tuesday to review the budget. After a long discussion, its members agreed that the new warehouse should open before winter, although two of them doubted the supplier's estimate. ".repeat(
      20,
    ),
  json: JSON.stringify(
    Array.from({ length: 100 }, (_, id) => ({
      id,
      email: `user${id}@example.com`,
      created_at: new Date(id * 1e10).toISOString(),
      active: id % 3 === 0,
    })),
  ),
  chinese: "委员会周二开会审查预算，成员们同意新仓库应在冬季之前启用。".repeat(60),
  japanese: "委員会は火曜日に予算を見直し、新しい倉庫を冬までに開くことで合意しました。".repeat(60),
  korean: "위원회는 화요일에 예산을 검토하고 겨울 전에 새 창고를 열기로 합의했습니다. ".repeat(60),
  "rare ideographs": randomFrom(0x4e00, 0x9fff),
  "random Cyrillic": randomFrom(0x430, 0x44f),
  "random letters": randomFrom(0x61, 0x7a),
  "random ASCII": randomFrom(0, 0x7e),
  emoji: randomFrom(0x1f300, 0x1f64f),
  "joined emoji": "👨‍👩‍👧‍👦🇯🇵❤️".repeat(150),
  hex: bytes.toString("hex"),
  base64: bytes.toString("base64"),
  "aligned numbers": [...bytes.subarray(0, 1500)].map((n) => String(n).padStart(5)).join(""),
};
