import type { Bridge } from "../../protocol.js";
import { defineBuiltIns } from "../define-built-ins.js";

/** Adds the web platform's harmless globals. */
export function installStandardGlobals(bridge: Bridge): void {
  defineBuiltIns(globalThis, { crypto: { randomUUID: () => bridge.platform('["randomUUID"]') } });
}
