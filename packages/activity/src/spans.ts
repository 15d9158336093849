import {
  context,
  type HrTime,
  type Span,
  SpanKind,
  SpanStatusCode,
  trace,
} from "@opentelemetry/api";
import type { ActivityRecord } from "@x/mcp-client";

/** Records a span for the run, under the active one, and a span for each of its calls. */
export function recordSpans(record: ActivityRecord): void {
  const tracer = trace.getTracer("mcp-script");
  const startedAt = Date.parse(record.time);
  const at = (offsetMs: number): HrTime => {
    const ms = (startedAt % 1000) + offsetMs;
    return [Math.floor(startedAt / 1000) + Math.floor(ms / 1000), Math.round((ms % 1000) * 1e6)];
  };
  const fail = (span: Span, type: string) =>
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
  // No SDK is registered, or it has chosen not to sample this run.
  if (!run.isRecording()) return;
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
