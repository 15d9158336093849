// A wholesaler's database.
import { addMinutes, generate } from "../../seed/draw.js";
import { longId, money, pad } from "./values.js";

const REGIONS = ["north", "south", "east", "west", "export"];
const GOODS = ["bracket", "hinge", "gasket", "valve", "clamp", "bearing", "washer", "spring"];
const FINISHES = ["Steel", "Brass", "Nylon", "Zinc", "Copper"];

export const products = generate("product", 300, (draw, index) => ({
  sku: `SKU-${1000 + index}`,
  name: `${draw.pick("finish", FINISHES)} ${draw.pick("good", GOODS)} ${draw.between("size", 4, 90)} mm`,
  cents: draw.between("price", 30, 1900) * 5,
  stock: draw.oneIn("out", 12) ? 0 : draw.between("stock", 1, 400),
}));

const accounts = generate("account", 400, (draw, index) => ({
  id: index + 1,
  name: `Trade account ${pad(index + 1, 3)}`,
  region: draw.pick("region", REGIONS),
  isTest: draw.oneIn("test", 25),
}));

export const orders = generate("order", 3000, (draw, index) => {
  const product = draw.pick("product", products);
  const quantity = draw.between("quantity", 1, 40);
  return {
    id: longId(draw, index),
    account: draw.pick("account", accounts),
    product,
    quantity,
    cents: product.cents * quantity,
    status: draw.oneIn("cancelled", 9) ? "cancelled" : draw.oneIn("open", 8) ? "open" : "delivered",
    placed: addMinutes("2026-01-01T00:00:00Z", index * 160 + draw.between("minute", 0, 150)),
  };
});

export const payments = generate("payment", orders.length, (draw, index) => {
  const order = orders[index] as (typeof orders)[number];
  const first = draw.oneIn("declined", 15) ? ["declined"] : [];
  const again = draw.oneIn("again", 170) ? ["captured"] : [];
  const states = order.status === "cancelled" ? [] : [...first, "captured", ...again];
  return states.map((state, attempt) => ({
    id: longId(draw, 9000 + index * 3 + attempt),
    order,
    state,
    made: addMinutes(order.placed, 1 + attempt * 3),
  }));
}).flat();

const literal = (value: unknown) => `'${String(value).replaceAll("'", "''")}'`;
const table = (name: string, columns: string, rows: unknown[][]) =>
  `CREATE TABLE ${name} (${columns});
INSERT INTO ${name} VALUES ${rows.map((row) => `(${row.map(literal).join()})`).join()};\n`;

export const shopSql = (): string =>
  [
    table(
      "products",
      "sku text PRIMARY KEY, name text, price numeric(10,2), in_stock integer",
      products.map(({ sku, name, cents, stock }) => [sku, name, money(cents), stock]),
    ),
    table(
      "accounts",
      "id integer PRIMARY KEY, name text, region text, is_test boolean",
      accounts.map(({ id, name, region, isTest }) => [id, name, region, isTest]),
    ),
    table(
      "orders",
      "id bigint PRIMARY KEY, account_id integer REFERENCES accounts, sku text REFERENCES products, quantity integer, total numeric(12,2), status text, placed_at timestamptz",
      orders.map(({ id, account, product, quantity, cents, status, placed }) => [
        id,
        account.id,
        product.sku,
        quantity,
        money(cents),
        status,
        placed,
      ]),
    ),
    table(
      "payments",
      "id bigint PRIMARY KEY, order_id bigint REFERENCES orders, amount numeric(12,2), state text, created_at timestamptz",
      payments.map(({ id, order, state, made }) => [id, order.id, money(order.cents), state, made]),
    ),
  ].join("");
