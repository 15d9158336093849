import { openStore } from "../../config/home.js";
import { obtainKey } from "../../http/keys.js";
import { print } from "../output.js";

export async function run({ approver }: { approver?: boolean }): Promise<void> {
  print(await obtainKey(openStore(), approver ? "approver" : "api"));
}
