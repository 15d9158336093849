import type { Job } from "../compile.js";

const TYPED = `
  interface Row { id: number; name?: string; tags: Array<string | null> }
  type Totals = Record<string, { count: number }>;
  const rows = (await sdk.db.list<Row[]>({ limit: 10, open: true })) as Row[];
  const seen = new Map<string, number>();
  async function total(list: Row[], { scale = 1 }: { scale?: number }): Promise<number> {
    let sum: number = 0; // A comment.
    for (const { id, name } of list) if (!name?.match(/^a+/) && id > 2) sum += id * scale;
    try { return [...list].filter((row) => row.tags[0] !== \`n\${sum}\`).length ?? 0; }
    catch (error) { throw new Error("failed"); }
  }
`;

const blocks = (count: number) => `{${TYPED}}`.repeat(count);

/** Between them these take each path through the compiler, often enough for it to be optimised. */
export const warmUpJobs = (): Job[] => [
  { source: "const a = await f({ b: [1, 'c'] }); a.map((d) => d.e)", language: "javascript" },
  { source: `${blocks(1)} return 1`, language: "typescript" },
  { source: `enum E { A } ${blocks(16)} export default E.A`, language: "typescript" },
  { source: `enum E { A } ${blocks(16)} return E.A`, language: "typescript" },
  ...Array<Job>(8).fill({ source: `${blocks(16)} if (a) 1; else 2`, language: "typescript" }),
];
