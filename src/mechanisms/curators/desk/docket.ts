import type { BuiltIn } from "../../../engine/mechanism.js";
import type { TaskView } from "../../../engine/task-view.js";
import { NO_ANSWER, opposes } from "../../../records/task-record.js";
import type { Fields } from "../../../scenario/fields.js";
import { type Clerk, clerkOf, DEFAULT_DISPUTES, isLive } from "./clerk.js";
import { bareGround, describe, sourceConcentration } from "./grounds.js";
import { awaitEvidence } from "./late-evidence.js";

const sections = ({ section, share, openShare, amount, whole }: Fields) => ({
  disputes: section(
    { title: "record of disputes", description: "Keeps disagreements on record beside the decision" },
    {
      keep: whole.optional().meta({
        title: "number of disputes kept",
        description: "Disputes kept per decision, earliest first; all if left out",
      }),
      accept: share.default(DEFAULT_DISPUTES.accept).meta({
        title: "probability needed for acceptance",
        description: "An answer whose probability is below this is provisional",
      }),
      contest: share.default(DEFAULT_DISPUTES.contest).meta({
        title: "confidence needed to contest",
        description: "An open dispute of this confidence makes the answer contested",
      }),
      newEvidence: section(
        { title: "late evidence", description: "One late piece of evidence that can dispute the decision" },
        {
          rate: share.default(0.2).meta({
            title: "chance of late evidence",
            description: "The chance that a piece of evidence comes after the decision",
          }),
          accuracy: openShare.default(0.8).meta({
            title: "accuracy of late evidence",
            description: "The chance that evidence which comes after the decision is right",
          }),
          delay: amount.default(1).meta({
            title: "delay of late evidence",
            description: "The mean delay of evidence that comes after the decision",
          }),
        },
      ),
    },
  ),
});

/** Writes a version for each ruling of the protocol, for new evidence and for the truth, and files the agents' disputes. */
export const docket: BuiltIn<typeof sections> = {
  kind: "mechanism",
  name: "docket",
  description: "Writes a version for each ruling, and files the agents' disputes",
  needs: ["dossier", "docket"],
  sections,
  sentence: () => "Disagreements are kept on record beside each decision.",
  used: (scenario, needs) => scenario.disputes !== undefined || needs.has("docket"),
  traits: ({ disputes }) => ({ asksEveryone: disputes !== undefined }),
  compile: (_, { scenario }) => ({
    attach(task): void {
      const clerk = clerkOf(task);
      const newEvidence = scenario.disputes?.newEvidence;
      task.phases.drawn.push(() => clerk.open());
      task.phases.ruled.push(() => enterRuling(task, clerk));
      if (newEvidence) task.phases.decided.push(() => awaitEvidence(task, clerk, newEvidence));
      task.phases.closed.push(() => {
        clerk.timetable.locked = true;
        awaitTruth(task, clerk);
        clerk.timetable.finish();
      });
    },
  }),
};

function enterRuling(task: TaskView, clerk: Clerk): void {
  const { answer, probabilities, finalStances, curation } = task.record;
  const { status } = curation.ruling;
  const cause = clerk.docket.versions.length === 0 ? "protocol" : "evidence";
  clerk.timetable.now = Math.max(clerk.timetable.now, task.now);
  clerk.take(answer, probabilities, cause);
  clerk.mark(({ author, answer: held }) => author >= 0 && finalStances[author] !== held, { state: "withdrawn" });
  fileDissent(task, clerk);
  clerk.escalated ||= status === "escalated";
  clerk.append(cause, status === "accepted" || clerk.escalated ? undefined : status);
}

/** Each agent who holds another option disputes the version about to be written, the most confident first. */
function fileDissent({ plan, record, holdings }: TaskView, clerk: Clerk): void {
  const { claims, answer, finalStances, curation } = record;
  const { disputes, versions } = clerk.docket;
  const confidences = curation.dossier.confidences.subarray(plan.deadline * plan.agents.count);
  const dissenters = [...finalStances.keys()]
    .filter((agent) => finalStances[agent] !== answer && finalStances[agent] !== NO_ANSWER)
    .filter((agent) => !disputes.some((dispute) => dispute.author === agent && isLive(dispute)))
    .sort((a, b) => confidences[b] - confidences[a]);
  if (dissenters.length === 0) return;
  const bare = sourceConcentration(claims, answer) > 0.5 ? "source" : bareGround(record, "judgement");
  for (const author of dissenters) {
    const held = finalStances[author];
    const evidence = holdings
      .claimsOf(author)
      .filter((claim) => opposes(claims, claim, answer) && !opposes(claims, claim, held));
    const about = describe(record, evidence.length > 0 ? "evidence" : bare);
    clerk.file({ ...about, author, target: versions.length, answer: held, evidence, confidence: confidences[author] });
  }
}

/** The truth retracts a wrong answer. Only a dispute that was kept can put the right one in its place. */
function awaitTruth({ plan, record, address }: TaskView, clerk: Clerk): void {
  const { truth, curation } = record;
  if (!Number.isFinite(curation.truthAt)) return;
  const { tasks, escalation } = plan.scenario;
  const tasksUntil = (curation.truthAt - address.round + 1) * tasks.count - address.task;
  const earliest = Math.max(plan.lock, clerk.timetable.now);
  clerk.timetable.at(Math.max(earliest, plan.deadline + tasksUntil / (escalation?.arrivals ?? 1)), () => {
    const wrong = clerk.answer !== truth;
    clerk.settled = true;
    clerk.escalated = false;
    clerk.mark(({ answer }) => answer === truth, { state: "confirmed" });
    clerk.mark(() => true, { state: "withdrawn" });
    if (wrong) clerk.append("truth", clerk.answer === NO_ANSWER ? "abstained" : "retracted");
    if (wrong && !clerk.docket.disputes.some(({ answer, kept }) => kept && answer === truth)) return;
    clerk.answer = truth;
    clerk.append("truth", "accepted");
  });
}
