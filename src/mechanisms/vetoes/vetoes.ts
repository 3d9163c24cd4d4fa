import { FeatureRow } from "../../engine/gates/gate.js";
import type { MechanismExtension } from "../../engine/mechanism.js";
import type { TaskView } from "../../engine/task-view.js";
import { NO_ANSWER, opposes } from "../../records/task-record.js";
import { presentGroups } from "../../scenario/members.js";
import type { Scenario } from "../../scenario/schema.js";

const Purpose = { strategicVeto: 58, rulingTime: 59, refereeNoise: 60 };

const hasVetoers = (scenario: Scenario): boolean => presentGroups(scenario).some(({ veto }) => veto);

/** A holder suspends the provisional decision by citing a claim against it, and the referee rules before the lock. */
export const vetoes: MechanismExtension = {
  kind: "mechanism",
  name: "vetoes",
  description: "An agent suspends the decision by citing a claim against it",
  sentence: () => "An agent with a veto may suspend the decision by citing a claim against it.",
  used: (scenario, needs) => hasVetoers(scenario) || needs.has("repairs"),
  traits: (scenario) => ({ keepsMeans: true, asksEveryone: hasVetoers(scenario) }),
  compile: () => ({
    attach(task): void {
      const { plan, record, response } = task;
      const claimView = new FeatureRow(record.claims.features, plan.features.names.length);
      const tally = record.vetoes;
      const ruleAt = task.timer((claim) => {
        const upheld = upholds(task, claimView, claim);
        task.trace?.({ time: task.now, kind: "ruling", claim, upheld });
        if (upheld) task.comparator.reconsider(claim);
        tally.upheld += +upheld;
        record.decidedAt = Math.max(record.decidedAt, task.now);
      });
      const holdsVeto = (agent: number): boolean =>
        Boolean(plan.agents.veto[agent]) || task.intervention.repair?.veto === agent;
      task.phases.decided.push(() => {
        tally.provisional = record.answer;
        tally.raised = tally.upheld = tally.mistaken = 0;
        if (plan.layout.vetoers.length === 0 && task.intervention.repair?.veto === undefined) return;
        const cited = new Set<number>();
        for (const agent of task.precedence.agents(holdsVeto)) {
          const claim = citation(task, agent, cited);
          if (claim === undefined || !task.purse.spend(plan.scenario.costs.review)) continue;
          cited.add(claim);
          tally.raised++;
          tally.mistaken += 1 - record.claims.sound[claim];
          task.trace?.({ time: plan.deadline, kind: "veto", agent, claim });
          const wait =
            -(plan.scenario.gates.referee?.time ?? 0) * Math.log(response.uniform(Purpose.rulingTime, agent, 0));
          ruleAt(plan.deadline + wait, claim);
          // A veto that is not ruled on in time lapses, having held the decision up until the lock.
          if (plan.deadline + wait > plan.lock) record.decidedAt = plan.lock;
        }
      });
    },
  }),
};

/** The claim that an agent cites, if it vetoes: one of its own first, else one that it carries. */
function citation(task: TaskView, agent: number, cited: ReadonlySet<number>): number | undefined {
  const { plan, record, response, holdings, comparator, precedence } = task;
  const { claims, answer, finalStances } = record;
  const strategic = response.uniform(Purpose.strategicVeto, agent, 0) < plan.agents.strategicVeto[agent];
  if (!strategic && (finalStances[agent] === answer || finalStances[agent] === NO_ANSWER)) return undefined;
  const isNews = (claim: number): boolean =>
    !comparator.protocol.readsClaims ||
    !claims.read.some((read, other) => read && claims.origin[other] === claims.origin[claim]);
  const own = task.precedence.claims.filter((claim) => claims.author[claim] === agent && claims.voiced[claim] === 1);
  return [...precedence.sortClaims(own), ...precedence.sortClaims([...holdings.claimsOf(agent)])].find(
    (claim) => opposes(claims, claim, answer) && !cited.has(claim) && (strategic || isNews(claim)),
  );
}

function upholds({ plan, draw }: TaskView, claimView: FeatureRow, claim: number): boolean {
  if (!plan.referee) return true;
  const { gate, threshold } = plan.referee;
  return gate.score(claimView.at(claim), draw.at(Purpose.refereeNoise, plan.slots.address[claim])) >= threshold;
}
