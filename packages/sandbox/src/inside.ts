// What a back end needs inside its thread or process. Imports nothing from Node.
import kernelSource from "./guest/kernel.ts?guest";

/** An expression that evaluates, inside the sandbox, to `(bridge: Bridge) => Kernel`. */
export const KERNEL_SOURCE: string = kernelSource;

export { createPlatform } from "./platform/create-platform.js";
export { type Bridge, type Kernel, SCRIPT_FILE_NAME } from "./protocol.js";
