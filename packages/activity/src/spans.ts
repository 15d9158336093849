import { createRequire } from "node:module";
import type * as OpenTelemetry from "@opentelemetry/api";
import type { ActivityRecord } from "@x/mcp-client";

/** Where the API keeps what an SDK has registered. While it is empty, spans would go nowhere. */
const REGISTRY = Symbol.for("opentelemetry.js.api.1");

/** Records a span for the run, under the active one, and a span for each of its calls. */
export function recordSpans(record: ActivityRecord): void {
  if (!(REGISTRY in globalThis)) return;
  const { context, SpanKind, SpanStatusCode, trace }: typeof OpenTelemetry = createRequire(
    import.meta.url,
  )("@opentelemetry/api");
  const tracer = trace.getTracer("mcp-script");
  const startedAt = Date.parse(record.time);
  const at = (offsetMs: number): OpenTelemetry.HrTime => {
    const ms = (startedAt % 1000) + offsetMs;
    return [Math.floor(startedAt / 1000) + Math.floor(ms / 1000), Math.round((ms % 1000) * 1e6)];
  };
  const fail = (span: OpenTelemetry.Span, type: string) =>
    span.setStatus({ code: SpanStatusCode.ERROR }).setAttribute("error.type", type);

  const run = tracer.startSpan(`mcp-script ${record.kind}`, {
    startTime: at(0),
    attributes: {
      "mcp_script.run": record.run,
      "mcp_script.front_end": record.frontEnd,
      "mcp_script.language": record.language,
      "mcp_script.transpile_ms": record.transpileMs,
      "mcp_script.cpu_ms": record.cpuMs,
      "mcp_script.bytes_kept_out": record.bytesKeptOut,
    },
  });
  const parent = trace.setSpan(context.active(), run);
  for (const { server, tool, outcome, startMs, durationMs, bytes } of record.calls) {
    const attributes = {
      "mcp.method.name": "tools/call",
      "gen_ai.tool.name": tool,
      "mcp_script.server": server,
      "mcp_script.outcome": outcome,
      "mcp_script.bytes": bytes,
    };
    const call = tracer.startSpan(
      `tools/call ${tool}`,
      { kind: SpanKind.CLIENT, startTime: at(startMs), attributes },
      parent,
    );
    if (outcome !== "finished" && outcome !== "replayed") fail(call, outcome);
    call.end(at(startMs + durationMs));
  }
  if (record.outcome !== "ok") fail(run, record.outcome);
  run.end(at(record.wallMs));
}
