import { signOut } from "../api.js";
import { frontEndName, time, visible } from "../format.js";
import { useResource } from "../hooks.js";
import { Badge, Empty, Problem, type Tone } from "../parts/basics.js";
import { Calls, WaitingQuestions } from "../parts/questions.js";
import type { Pulse, Question, Questions, Verdict } from "../protocol.js";

const TONES: Record<Verdict, Tone> = {
  approved: "good",
  declined: "bad",
  withdrawn: "plain",
  unanswered: "warn",
};

const MAX_PREVIEW = 200;

function preview(calls: Question["calls"]): string {
  const texts = calls.map(({ server, tool, args }) => `${server}.${tool}(${JSON.stringify(args)})`);
  return visible(texts.join(", ").slice(0, MAX_PREVIEW));
}

export function Approvals({ pulse }: { pulse: Pulse }) {
  const isApprover = pulse.role === "approver";
  const { data, error } = useResource<Questions>(
    isApprover ? "approvals" : undefined,
    pulse.stamps.approvals,
    { isUrgent: true },
  );
  if (!isApprover) {
    return (
      <div class="column card">
        <Empty title="The API key cannot approve">
          Agents hold it too. Sign in with the key that <code>mcp-script key --approver</code>{" "}
          prints.
          <button type="button" onClick={signOut}>
            Sign in as an approver
          </button>
        </Empty>
      </div>
    );
  }
  if (!data) return <Problem message={error} />;
  return (
    <div class="column">
      <WaitingQuestions questions={data.waiting} />
      {data.waiting.length === 0 && (
        <div class="card">
          <Empty title="Nothing is waiting">
            While this page is open, calls that need a person wait here, unless their host can ask
            you itself.
          </Empty>
        </div>
      )}
      {data.settled.length > 0 && (
        <section>
          <h2 class="label">Earlier</h2>
          <div class="card settled">
            {data.settled.map(({ id, verdict, calls, ...question }) => (
              <details key={id}>
                <summary>
                  <Badge tone={TONES[verdict]}>{verdict}</Badge>
                  <code>{preview(calls)}</code>
                  <span class="muted">
                    {frontEndName(question.frontEnd)} · {time(question.time)}
                  </span>
                </summary>
                <Calls calls={calls} />
              </details>
            ))}
          </div>
        </section>
      )}
    </div>
  );
}
