const STATUSES = ["open", "paid", "overdue", "void"];

const order = (n: number) => ({
  id: `ord_${n}`,
  status: STATUSES[n % STATUSES.length],
  total: (n * 37) % 10_000,
  placedAt: new Date(1.7e12 + n * 60_000).toISOString(),
  customer: { name: `Customer ${n}`, email: `c${n}@example.com`, verified: n % 3 === 0 },
  lines: Array.from({ length: n % 4 }, (_, line) => ({ sku: `S-${n + line}`, quantity: line + 1 })),
  ...(n % 5 === 0 && { note: n % 10 === 0 ? null : `Leave it at door ${n}` }),
});

interface Folder {
  name: string;
  size: number;
  children: Folder[];
}

function folder(n: number, count: number): Folder {
  const children = [1, 2, 3, 4].map((at) => n * 4 + at).filter((child) => child < count);
  return { name: `Folder ${n}`, size: n, children: children.map((child) => folder(child, count)) };
}

/** Each gives a value of `count` parts, in one of the forms that large results take. */
const FORMS = {
  rows: (count: number) => Array.from({ length: count }, (_, n) => order(n)),
  "map by id": (count: number) =>
    Object.fromEntries(Array.from({ length: count }, (_, n) => [`ord_${n}`, order(n)])),
  "time series": (count: number) =>
    Array.from({ length: count }, (_, n) => [1.7e9 + n, `${n / 8}`]),
  tree: (count: number) => folder(0, count),
  "sparse rows": (count: number) =>
    Array.from({ length: count }, (_, n) =>
      Object.fromEntries(
        Object.entries(order(n)).filter((_, at) => (Math.imul(n, 0x9e3779b1) >>> (at + 20)) & 1),
      ),
    ),
};

export const forms = Object.keys(FORMS) as (keyof typeof FORMS)[];

export function generate(form: keyof typeof FORMS, megabytes: number): string {
  const sizeOf = (count: number) => JSON.stringify(FORMS[form](count)).length / count;
  return JSON.stringify(FORMS[form](Math.ceil((megabytes * 1e6) / sizeOf(20_000))));
}
