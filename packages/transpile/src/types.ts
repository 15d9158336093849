export const LANGUAGES = ["javascript", "typescript"] as const;

export type Language = (typeof LANGUAGES)[number];

/** Both are 1-based. Columns count UTF-16 code units. */
export interface Position {
  line: number;
  column: number;
}

export interface TranspileOptions {
  /** `auto` takes either language. Default: `javascript`. */
  language?: Language | "auto";
  signal?: AbortSignal;
  /** Time for the work itself, without queueing or start-up. Default: 5,000. */
  timeoutMs?: number;
}

export interface TranspileError {
  code: "SYNTAX_ERROR" | "TRANSPILE_ERROR" | "TIMEOUT" | "CANCELLED";
  message: string;
  line?: number;
  column?: number;
}

export type TranspileResult =
  | {
      ok: true;
      /** An expression for an async function of `(sdk, input, onDrop?)` that gives the script's value.
       * `onDrop` gets the result of each top-level call that the script discards. */
      code: string;
      language: Language;
      /** Where a position in `code` came from; undefined for the wrapper around the script. */
      originalPosition(generated: Position): Position | undefined;
    }
  | { ok: false; error: TranspileError };

export interface Transpiler {
  /** A bad script is a result. Rejects only on misuse or when the compiler cannot be loaded. */
  transpile(source: string, options?: TranspileOptions): Promise<TranspileResult>;
  /** Loads and exercises the compiler, so that the first script is as fast as later ones. */
  warmUp(): Promise<void>;
  /** Ends the worker threads. Unfinished and later scripts are `CANCELLED`. */
  close(): Promise<void>;
}
