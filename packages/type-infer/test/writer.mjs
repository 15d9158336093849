import { createTypeStore } from "@x/type-infer/store";

const [directory, key, first, count] = process.argv.slice(2);
const store = createTypeStore({ directory });
for (let n = Number(first); n < Number(first) + Number(count); n++) {
  store.learn(JSON.parse(key), { [`field${n}`]: "a" });
  await store.flush();
  console.log(`field${n}`);
}
