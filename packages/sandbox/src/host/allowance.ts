import type { Allowance, SandboxLimits } from "../sandbox.js";

const MB = 1024 * 1024;

/** Tight for a script with no data, and enough to work through any result it is given. */
export const DEFAULT_LIMITS = {
  timeoutMs: 120_000,
  cpuMs: { base: 500, perByte: 250 / MB, perCall: 0.2, max: 60_000 },
  memoryBytes: { base: 16 * MB, perByte: 24, perCall: 0, max: 1536 * MB },
} as const satisfies SandboxLimits;

export interface Received {
  bytes: number;
  calls: number;
}

export function amountOf(allowance: Allowance, { bytes, calls }: Received): number {
  if (typeof allowance === "number") return allowance;
  const { base, perByte, perCall, max } = allowance;
  return Math.min(max, base + perByte * bytes + perCall * calls);
}
