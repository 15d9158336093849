import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { exportTypes, inferSchema, shapeOf } from "../src/index.js";
import { createTypeStore } from "../src/store.js";
import { key, temporaryFolder, times } from "./helpers.js";

const rows = (field, values) => times(400, (id) => ({ id, [field]: values[id % values.length] }));

it.each([
  ["a map keyed by an address", [{ "jdoe@example.com": { seats: 1 } }], /jdoe/],
  [
    "a map keyed by a user name",
    [{ octocat: { seats: 1 } }, { octocat: { seats: "1" } }],
    /octocat/,
  ],
  [
    "a user name that is a word",
    [{ users: { shadow: { seats: 1 } } }, { bySender: { tiger: [1] } }],
    /shadow|tiger/,
  ],
  [
    "user names beside a total",
    [
      { total: 2, jdoe: { age: 1 }, msmith: { age: 2 } },
      { total: 3, kpax: 1, zorg: 2 },
    ],
    /jdoe|msmith|kpax|zorg/,
  ],
  ["a key that its value repeats", [{ ok: true, jdoe: { login: "jdoe" } }], /jdoe/],
  [
    "a given name among fields",
    [{ id: 1, alice: true, "Maria Lopez": 2, bob_token: "x" }],
    /alice|maria|bob/i,
  ],
  [
    "ids among fields",
    [{ ok: true, user_48213: {}, U07518DTL: {}, "555-0100": 1 }],
    /48213|7518|555/,
  ],
  ["a sentence as a key", [{ id: 1, "call the doctor about the results": true }], /doctor/],
  [
    "a tally of words",
    [
      Object.fromEntries(
        `we plan to buy the rival firm next month and close its two main plants soon after but nobody
        outside this room should hear about it before our board has met in early spring`
          .split(/\s+/)
          .map((word) => [word, 1]),
      ),
    ],
    /rival/,
  ],
  [
    "first names",
    [rows("firstName", ["rose", "victor"]), rows("owner", ["ann", "will"])],
    /rose|victor|ann|will/,
  ],
  ["cities", [rows("city", ["reading", "bath"])], /reading|bath/],
  [
    "the state of an address",
    [times(400, (id) => ({ id, city: "x", state: id % 2 ? "OR" : "IN" }))],
    /OR|IN/,
  ],
  [
    "short passwords",
    [rows("password", ["secret", "admin"]), rows("pin", ["abcd", "open"])],
    /secret|admin|abcd|open/,
  ],
  ["sensitive categories", [rows("marital_status", ["divorced", "single"])], /divorced/],
  [
    "names and secrets in categorical fields",
    [rows("type", ["alice", "bob"]), rows("status", ["hunter2", "s3cret"])],
    /alice|bob|hunter|s3cret/,
  ],
  [
    "one word, repeated in many calls",
    times(300, (id) => ({ id, status: "pineapple", mode: "pineapple" })),
    /pineapple/,
  ],
  [
    "one person's category",
    [{ id: 1, status: "pregnant", category: "bankruptcy" }],
    /pregnant|bankruptcy/,
  ],
  [
    "JSON in a string",
    [{ body: '{"jdoe@example.com":{"password":"swordfish"}}' }, { body: '{"jdoe@example.com":7}' }],
    /jdoe|swordfish/,
  ],
])("keeps nothing of %s", async (_, results, secret) => {
  const directory = temporaryFolder();
  const store = createTypeStore({ directory });
  const outputs = [
    inferSchema(results),
    results.map(shapeOf),
    results.map((result) => store.learn(key, result)),
  ];
  await store.flush();
  const files = readdirSync(directory).map((name) => readFileSync(join(directory, name), "utf8"));
  expect(files).toHaveLength(1);
  const exported = exportTypes(store, [{ ...key, definition: "d" }]);
  expect(JSON.stringify([outputs, files, exported])).not.toMatch(secret);
});

it("saves the same shape whatever the values were, so no hash of them either", () => {
  const account = (pin) => ({ status: "active", pin, attempts: Number(pin) });
  expect(shapeOf(account("1234"))).toEqual(shapeOf(account("9876")));
});

it.each(["hex", "base64url", "base64"])(
  "keeps no %s token as a key, even among fields",
  (encoding) => {
    const tokens = times(2000, (n) =>
      createHash("sha256")
        .update(`${n}`)
        .digest(encoding)
        .slice(0, 20 + (n % 20)),
    );
    const kept = tokens.filter((token) =>
      [token, `sk_live_${token}`].some(
        (name) => name in inferSchema([{ id: 1, [name]: "a" }]).properties,
      ),
    );
    expect(kept).toEqual([]);
  },
);
