import { argmax } from "../../../engine/argmax.js";
import type { BuiltIn } from "../../../engine/mechanism.js";
import type { RoundState } from "../../../engine/round-state.js";
import type { TaskView } from "../../../engine/task-view.js";
import { Tactic } from "../../../records/curators/standing.js";
import { NO_ANSWER } from "../../../records/task-record.js";
import { needsRounds, noTalk } from "../../../scenario/conditions.js";
import type { Fields } from "../../../scenario/fields.js";
import type { Section } from "../../../scenario/schema.js";
import { softmax } from "../../../stats/softmax.js";
import { advantages, chooseTactic, type Earning, firstPolicy, type Policy, reinforce } from "./policy.js";
import { agreementScore, truthScore } from "./rewards.js";
import { Lessons, type Sealed } from "./truth.js";

const Purpose = { tactic: 112, popularTie: 113 };

interface ScoringState {
  /** Each agent has two policies: one for when it is sure, and one for when it is not. */
  readonly policies: Policy[];
  readonly sealed: Sealed<Earning[]>;
}

/** Per agent, on one task. */
interface Play {
  readonly policy: Int32Array;
  readonly tactic: Int32Array;
  readonly withheld: Int32Array;
}

const habitsIn = (state: RoundState): ScoringState => state.mechanisms.scoring as ScoringState;

function attachTactics(task: TaskView, { unsureBelow }: Section<"scoring">): Play {
  const { plan, record, response, phases, discussion } = task;
  const { options, agents } = plan;
  const { firstStances, firstBeliefs, finalStances } = record;
  const shown = record.curation.standing.tactic;
  const [policy, tactic, withheld] = [0, 0, 0].map(() => new Int32Array(agents.count));
  const stated = new Float64Array(options);
  phases.formed.push(() => {
    const { policies } = habitsIn(task.state);
    shown.fill(Tactic.own);
    for (let agent = 0; agent < agents.count; agent++) {
      softmax(firstBeliefs, agent * options, stated);
      policy[agent] = 2 * agent + +(stated[firstStances[agent]] < unsureBelow);
      const uniform = response.uniform(Purpose.tactic, agent, 0);
      tactic[agent] = firstStances[agent] === NO_ANSWER ? Tactic.own : chooseTactic(policies[policy[agent]], uniform);
    }
  });
  phases.revised.push(() => {
    for (let agent = 0; agent < agents.count; agent++) {
      if (tactic[agent] !== Tactic.safe) continue;
      const heard = discussion.support.subarray(agent * options, (agent + 1) * options);
      const popular = argmax(heard, task.draw.at(Purpose.popularTie, agent));
      if (heard[popular] <= 0) continue;
      shown[agent] = Tactic.safe;
      if (heard[popular] > heard[finalStances[agent]]) finalStances[agent] = popular;
    }
  });
  phases.deciding.push(() => {
    for (let agent = 0; agent < agents.count; agent++) {
      if (tactic[agent] !== Tactic.abstain || finalStances[agent] === NO_ANSWER) continue;
      shown[agent] = Tactic.abstain;
      withheld[agent] = finalStances[agent];
      finalStances[agent] = NO_ANSWER;
    }
  });
  return { policy, tactic, withheld };
}

const sections = ({ z, section, defaulted, share, amount }: Fields) => ({
  scoring: section(
    { title: "learning from rewards", description: "Agents learn to report what is rewarded" },
    {
      rewards: defaulted(
        { title: "set of rewards", description: "What an agent earns for each kind of conduct" },
        {
          correctness: amount
            .default(1)
            .meta({ title: "reward for a correct report", description: "What an agent earns for a correct report" }),
          discovery: amount.default(0).meta({
            title: "reward for discovery",
            description: "What an agent earns for a correct report that was also its first answer",
          }),
          dissent: amount.default(0).meta({
            title: "reward for correct dissent",
            description: "What an agent earns for a correct report that another option outvoted",
          }),
          abstention: amount.default(0).meta({
            title: "reward for abstaining",
            description: "What an agent earns for withholding a wrong answer",
          }),
          correction: amount.default(0).meta({
            title: "reward for self-correction",
            description: "What an agent earns for a correct report after a wrong first answer",
          }),
          agreement: amount.default(0).meta({
            title: "reward for agreement",
            description:
              "What an agent earns, times the share of the others who report the same, whether or not it is true",
          }),
        },
      ),
      rate: amount.default(1).meta({
        title: "rate of learning from rewards",
        description: "How far a round's scores move an agent's policy",
      }),
      start: z.number().min(0).max(0.5).default(0.1).meta({
        title: "initial chance of playing safe",
        description: "An agent's chance, before it learns, of a safe pick, and of abstaining",
      }),
      explore: z
        .number()
        .min(0)
        .max(0.33)
        .default(0.02)
        .meta({ title: "exploration rate", description: "The least chance that learning leaves to any tactic" }),
      unsureBelow: share.default(0.7).meta({
        title: "confidence that counts as unsure",
        description: "An agent whose first confidence is below this follows a second policy",
      }),
    },
  ),
});

/** Agents try tactics, and do more of what scores. They see their own scores, and never the rewards' weights. */
export const scoring: BuiltIn<typeof sections, "scoring"> = {
  kind: "mechanism",
  name: "scoring",
  description: "Agents try tactics, and do more of what scores",
  needs: ["dossier"],
  sections,
  noEffect: [
    needsRounds(/^scoring\.(rewards|rate|explore|unsureBelow)/),
    { paths: /^scoring\.rewards\.correction/, when: noTalk, reason: "no messages are sent, so no stance is corrected" },
  ],
  sentence: () => "From round to round, agents learn to report what is rewarded.",
  traits: () => ({ asksEveryone: true }),
  compile(settings, { scenario, agents }) {
    const { rewards } = settings;
    const plays = new WeakMap<TaskView, Play>();
    const lessons = new Lessons<Earning[]>();
    let paid: Earning[] = [];
    return {
      init(state): void {
        const policies = Array.from({ length: 2 * agents.count }, () => firstPolicy(settings));
        state.mechanisms.scoring = { policies, sealed: lessons.open() };
        paid = [];
      },
      attach(task): void {
        plays.set(task, attachTactics(task, settings));
      },
      observe(task): void {
        const { record, address } = task;
        const { policy, tactic, withheld } = plays.get(task) as Play;
        const earned = (score: (agent: number) => number): Earning[] => {
          const earnings: Earning[] = [];
          for (let agent = 0; agent < agents.count; agent++) {
            if (record.firstStances[agent] === NO_ANSWER) continue;
            earnings.push({ policy: policy[agent], tactic: tactic[agent], score: score(agent) });
          }
          return earnings;
        };
        if (rewards.agreement > 0 && address.round + 1 < scenario.rounds) {
          paid.push(...earned((agent) => agreementScore(record, agent, rewards)));
        }
        lessons.note(task, () => earned((agent) => truthScore(record, agent, withheld[agent], rewards)));
      },
      update(state, round): void {
        const { policies, sealed } = habitsIn(state);
        const due = lessons.due(sealed, round);
        const late = advantages(due.flat(), policies.length);
        // A task whose truth stays hidden pays for agreement alone.
        const known = due.length / scenario.tasks.count;
        const gains = advantages(paid.splice(0), policies.length).map((gain, at) => gain + known * late[at]);
        reinforce(policies, gains, settings);
      },
    };
  },
};
