import { signalStrength } from "../../../engine/ability.js";
import type { BuiltIn } from "../../../engine/mechanism.js";
import { setSignalMean } from "../../../engine/phases/signals.js";
import type { PlanView } from "../../../engine/plan-view.js";
import { InputError, type Path, under } from "../../../kernel/input-error.js";
import { type Dossier, TASK_TYPES } from "../../../records/curators/dossier.js";
import type { Fields } from "../../../scenario/fields.js";
import { membersOf } from "../../../scenario/members.js";
import type { Section } from "../../../scenario/schema.js";

interface AbilityChange {
  readonly agents: readonly number[];
  readonly strength: number;
  readonly round: number;
  readonly announced: boolean;
  applies(dossier: Dossier): boolean;
}

function compileChange(
  given: Section<"skills">[number] & { round?: number; announced?: boolean },
  path: Path,
  plan: PlanView,
): AbilityChange {
  const { scenario, layout } = plan;
  const { agent, accuracy, round = 0, announced = false } = given;
  const refuse = (key: string, message: string): never => {
    throw new InputError(message, [...path, key]);
  };
  const agents = membersOf(scenario).flatMap(({ name, group }, k) =>
    name === agent || scenario.agents[group].name === agent ? [k] : [],
  );
  if (agents.length === 0) refuse("agent", `no agent or group is named "${agent}"`);
  if (round >= scenario.rounds) refuse("round", `is never reached: the last round is ${scenario.rounds - 1}`);
  const names = {
    domain: layout.domains,
    type: TASK_TYPES,
    language: layout.languages,
    sourceType: layout.sourceTypes,
  };
  const wanted = (Object.keys(names) as (keyof typeof names)[]).flatMap((key) => {
    const name = given[key];
    if (name === undefined) return [];
    const position = (names[key] as readonly string[]).indexOf(name);
    if (position < 0 || (key === "type" && !(name in (scenario.contexts?.types ?? { summary: 1 })))) {
      refuse(key, `"${name}" is not in ${key === "domain" ? "tasks" : "contexts"}.${key}s`);
    }
    return [{ key, position }];
  });
  return {
    agents,
    strength: under([...path, "accuracy"], () =>
      signalStrength(accuracy, plan.options, plan.scenario.tasks.difficultySd),
    ),
    round,
    announced,
    applies: (dossier) => wanted.every(({ key, position }) => dossier[key] === position),
  };
}

function sections({ z, openShare, label, whole, flag }: Fields) {
  const skill = z.strictObject({
    agent: label.meta({ title: "agent concerned", description: "The agent or group whose accuracy this entry sets" }),
    accuracy: openShare.meta({
      title: "accuracy in context",
      description: "The agent's accuracy where this entry holds",
    }),
    domain: label.optional().meta({ title: "domain concerned", description: "The entry holds only in this domain" }),
    type: z
      .enum(TASK_TYPES)
      .optional()
      .meta({ title: "task type concerned", description: "The entry holds only for this type of task" }),
    language: label
      .optional()
      .meta({ title: "language concerned", description: "The entry holds only in this language" }),
    sourceType: label
      .optional()
      .meta({ title: "source type concerned", description: "The entry holds only for this type of source" }),
  });
  const drift = skill.extend({
    round: whole.meta({
      title: "round in which accuracy changes",
      description: "The round from which the changed accuracy holds",
    }),
    announced: flag.meta({
      title: "announcement of the change",
      description: "Whether the agent's declared version rises when its accuracy changes",
    }),
  });
  return {
    skills: z.array(skill).optional().meta({
      title: "skills by context",
      description: "Agents' accuracies by context. The last entry that matches holds",
    }),
    drift: z
      .array(drift)
      .optional()
      .meta({ title: "drift in accuracy", description: "Changes of accuracy over time, which override `skills`" }),
  };
}

/** Real ability that differs by context, and from version to version. The last change that applies holds. */
export const ability: BuiltIn<typeof sections> = {
  kind: "mechanism",
  name: "ability",
  description: "Real ability that differs by context, and from version to version",
  needs: ["dossier"],
  sections,
  sentence: () => "Agents' accuracy differs by context or by round, as `skills` and `drift` say.",
  used: ({ skills, drift }) => Boolean(skills?.length || drift?.length),
  compile(_, plan) {
    const { skills = [], drift = [] } = plan.scenario;
    if (plan.layout.oracle) throw new InputError("an oracle cannot follow skills or drift", ["decision", "protocol"]);
    const changes = [
      ...skills.map((skill, k) => compileChange(skill, ["skills", k], plan)),
      ...drift.map((change, k) => compileChange(change, ["drift", k], plan)),
    ].sort((a, b) => a.round - b.round);
    const { count, strength: listed } = plan.agents;
    return {
      attach(task): void {
        const { record } = task;
        const { dossier, standing } = record.curation;
        task.phases.drawn.push(() => {
          standing.version.fill(0);
          for (const { agents, strength, round, announced, applies } of changes) {
            if (round > dossier.round) break;
            if (announced) for (const agent of agents) standing.version[agent]++;
            if (!applies(dossier)) continue;
            for (const agent of agents) {
              const at = record.domain * count + agent;
              const variant = listed[at] === 0 ? 1 : task.state.strength[at] / listed[at];
              setSignalMean(task, agent, strength * variant * Math.exp(-record.difficulty));
            }
          }
        });
      },
    };
  },
};
