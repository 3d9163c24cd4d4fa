import type { BuiltIn, Mechanism } from "../../../engine/mechanism.js";
import type { TaskView } from "../../../engine/task-view.js";
import { InputError } from "../../../kernel/input-error.js";
import { CHECKING, ROLES, type Role, type RolesDesign } from "../../../records/curators/role-record.js";
import { NO_ANSWER } from "../../../records/task-record.js";
import type { Fields } from "../../../scenario/fields.js";
import { holdersOf } from "./holders.js";
import { Step } from "./step.js";

const READ_SIGNALS = ["evidence", "bayes", "bayes-features", "dissenter", "router"];

function sections({ z, amount, label }: Fields) {
  // A role is held by named agents, or by whole groups.
  const holders = z.union([label, z.array(label).min(1)]).optional();
  const steps = ROLES.map((role, k) => [
    role,
    holders.meta({
      title: `holder of the ${role} role`,
      description: `The agents or groups who do step ${k + 1} of the work on a task${CHECKING.includes(role) ? ", which is a check" : ""}`,
    }),
  ]);
  return {
    roles: z
      .strictObject({
        ...(Object.fromEntries(steps) as Record<Role, typeof holders>),
        trust: amount.default(1).meta({
          title: "log-odds needed to overrule",
          description: "The log-odds that a checking role needs to replace the answer handed to it",
        }),
      })
      .refine((given) => ROLES.some((role) => given[role]), "needs a role, such as scout: NAME")
      .optional()
      .meta({
        title: "division of roles",
        description: "Agents or groups who work on each task in series. A role that nobody holds is skipped",
      }),
  };
}

/** Passes the task from role to role. All who hold a role then report what the last one handed on. */
export const roles: BuiltIn<typeof sections> = {
  kind: "mechanism",
  name: "roles",
  description: "Passes the task from role to role",
  sections,
  noEffect: [
    {
      paths: /^roles\.trust/,
      when: ({ roles, daily }) =>
        !daily &&
        !ROLES.filter((role) => roles?.[role])
          .slice(1)
          .some((role) => CHECKING.includes(role)),
      reason: "no checking role is handed any work",
    },
    {
      paths: /^(roles\.trust|daily\.proof)/,
      when: ({ roles, daily }) => daily !== undefined && !roles?.dissenter,
      reason: "nobody holds the role of dissenter",
    },
  ],
  sentence: () => "Agents work on each task in series, each in its role.",
  used: (scenario) => scenario.roles !== undefined && scenario.daily === undefined,
  traits: () => ({ asksEveryone: true }),
  design: holdersOf,
  compile(_, { scenario, layout }): Mechanism {
    const { protocol } = scenario.decision;
    if (READ_SIGNALS.includes(protocol)) {
      throw new InputError(`${protocol} may read the agents' signals, and would pass over the roles' work`, ["roles"]);
    }
    return { attach: (task) => attachSeries(task, layout.mechanisms.roles as RolesDesign, scenario.roles?.trust ?? 0) };
  },
};

function attachSeries(task: TaskView, design: RolesDesign, trust: number): void {
  const { record, beliefs, phases, plan } = task;
  const steps = design.map(({ role, agents }) => new Step(task, ROLES.indexOf(role), agents));
  const team = [...new Set(design.flatMap(({ agents }) => agents))];
  const signed = new Float64Array(beliefs.length);
  phases.drawn.push(() => signed.fill(Number.NaN));
  phases.deciding.push(() => {
    // A reopening in which nobody has thought again leaves the work as it is.
    if (signed.every((belief, at) => belief === beliefs[at])) return;
    const author = passAlong(task, steps, trust);
    if (author === undefined) return;
    for (const agent of team) {
      if (record.finalStances[agent] === NO_ANSWER) continue;
      record.finalStances[agent] = author.answer;
      beliefs.set(author.beliefs, agent * plan.options);
    }
    signed.set(beliefs);
  });
}

/** Returns the step whose answer comes out at the end. */
function passAlong({ record }: TaskView, steps: readonly Step[], trust: number): Step | undefined {
  const { own, handed } = record.curation.roles;
  own.fill(NO_ANSWER);
  handed.fill(NO_ANSWER);
  let author: Step | undefined;
  for (const step of steps) {
    own[step.place] = step.take();
    if (step.answer === NO_ANSWER) continue;
    if (author === undefined) author = step;
    else if (CHECKING.includes(ROLES[step.place])) author = step.overrules(author.answer, trust) ? step : author;
    // A step that builds on the work can spoil it, and cannot mend it.
    else if (author.answer === record.truth && step.answer !== record.truth) author = step;
    handed[step.place] = author.answer;
  }
  return author;
}
