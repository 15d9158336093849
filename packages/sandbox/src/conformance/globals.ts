import assert from "node:assert/strict";
import type { Cases } from "./trial.js";

export const globalsCases: Cases = {
  async "crypto.randomUUID gives a new UUID each time"(trial) {
    const [a, b] = (await trial.value(
      "return [crypto.randomUUID(), crypto.randomUUID()]",
    )) as string[];
    assert.match(`${a}`, /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/);
    assert.notEqual(a, b);
  },
};
