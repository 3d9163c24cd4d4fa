import type { BuiltIn } from "../../engine/mechanism.js";
import { InputError } from "../../kernel/input-error.js";
import { suggest } from "../../kernel/suggest.js";
import type { Fields } from "../../scenario/fields.js";
import { LIMITS } from "../../scenario/limits.js";
import { countAgents, workloadIn } from "../../scenario/members.js";
import type { Scenario, Section } from "../../scenario/schema.js";

const sections = ({ z, section, positiveWhole, amount }: Fields) => ({
  panel: section(
    { title: "panel", description: "Asks only some of the agents on each task, by their `workload`" },
    {
      size: z.union([positiveWhole.max(LIMITS.agents), z.record(z.string(), amount)]).meta({
        title: "size of the panel",
        description: "How many agents are asked on a task; or sizes with weights, of which each task draws one",
      }),
    },
  ),
});

/** Declares the panel's keys. The engine draws it, since every phase of a task must know who is asked. */
export const panel: BuiltIn<typeof sections, "panel"> = {
  kind: "mechanism",
  name: "panel",
  description: "Asks only some of the agents on each task",
  sections,
  check(scenario): void {
    checkWorkloads(scenario);
    if (!scenario.panel) return;
    checkSizes(scenario.panel);
    checkStaffed(scenario);
  },
  noEffect: [
    { paths: /^panel/, when: (scenario) => countAgents(scenario) === 1, reason: "there is only one agent" },
    { paths: /^agents\.\d+\.workload/, when: (scenario) => !scenario.panel, reason: "there is no panel" },
    {
      paths: /^agents\.\d+\.workload/,
      when: ({ agents }) => agents.length === 1,
      reason: "all agents have the same workload, and only its ratios count",
    },
  ],
  sentence: (value) =>
    `Each task asks only some of the agents, drawn at random by their workloads. The panel's size is ${value("panel.size")}.`,
  traits: () => ({ keepsStances: true, keepsMeans: true, allowsPanel: true }),
  compile: () => ({}),
};

function checkSizes({ size }: Section<"panel">): void {
  if (typeof size === "number") return;
  const odd = Object.keys(size).find((own) => !/^[1-9]\d*$/.test(own) || Number(own) > LIMITS.agents);
  if (odd !== undefined) {
    throw new InputError(`a size must be a whole number from 1 to ${LIMITS.agents}`, ["panel", "size", odd]);
  }
  if (!Object.values(size).some((weight) => weight > 0)) {
    throw new InputError("needs a size with a weight above 0", ["panel", "size"]);
  }
}

function checkWorkloads({ agents, tasks }: Scenario): void {
  agents.forEach(({ workload }, group) => {
    if (typeof workload !== "object") return;
    const unknown = Object.keys(workload).find((domain) => !Object.hasOwn(tasks.domains, domain));
    if (unknown === undefined) return;
    const cause = `is not in tasks.domains${suggest(unknown, Object.keys(tasks.domains))}`;
    throw new InputError(cause, ["agents", group, "workload", unknown]);
  });
}

function checkStaffed({ agents, tasks }: Scenario): void {
  for (const [domain, weight] of Object.entries(tasks.domains)) {
    if (weight === 0 || agents.some((group) => group.count > 0 && workloadIn(group, domain) > 0)) continue;
    throw new InputError(`no agent has a workload above 0 in the domain "${domain}"`, ["panel"]);
  }
}
