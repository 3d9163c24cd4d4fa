import { groupBy } from "../../kernel/groups.js";
import type { Content } from "../../report/document.js";
import { counted, grouped, listed } from "../../report/format.js";
import { code, text } from "../../report/markdown.js";
import { membersOf } from "../../scenario/members.js";
import type { Shares } from "../../scenario/power-schema.js";
import { bullets, distinct, sentences, settings } from "./markup.js";
import type { Pilot } from "./pilot.js";
import { isUnequal, type Planned, relativeSizes } from "./planned.js";

const MOST_NAMED = 8;
const SHARES: Record<Shares, string> = {
  items: "the same tasks, answered afresh",
  answers: "the same tasks and the same recorded first answers",
  none: "different tasks",
};

const namesIn = ({ experiment }: Planned, arm: number): string[] =>
  membersOf(experiment.arms[arm].scenario).map(({ name }) => name);

/** Whose answers reach the decision: in some topologies not everyone reports. */
function votersOf(study: Planned, arm: number): string {
  const names = namesIn(study, arm);
  const voters = Array.from(study.plans[arm].network.reporters, (agent) => code(names[agent]));
  const all = voters.length === names.length;
  if (names.length === 1) return `the one agent, ${voters[0]}`;
  const { panel } = study.experiment.arms[arm].scenario;
  if (panel) {
    const sizes = typeof panel.size === "number" ? [panel.size] : Object.keys(panel.size).map(Number);
    const size = distinct([Math.min(...sizes), Math.max(...sizes)]).join(" to ");
    return `a panel of ${size} of the ${grouped(names.length, 0)} agents, drawn for each task by their workloads`;
  }
  const count = all ? `all ${grouped(names.length, 0)} agents` : `${voters.length} of the ${names.length} agents`;
  if (voters.length <= MOST_NAMED) return `${count} (${listed(voters)})`;
  return all
    ? count
    : `${count} (those who report in the topology ${code(study.experiment.arms[arm].scenario.topology.kind)})`;
}

function armInWords(study: Planned, arm: number): string {
  const { decision, discussion } = study.experiment.arms[arm].scenario;
  const talk = discussion.turns > 0 && `after ${counted(discussion.turns, "turn")} of discussion`;
  if (decision.protocol === "single")
    return `the answer of the agent ${code(namesIn(study, arm)[0])} ${talk || "alone"}`;
  const { stages, lead = 2 } = decision as { stages?: string[][]; lead?: number };
  if (decision.protocol === "cascade" && stages) {
    const order = stages.map((names) => listed(names.map(code))).join(", then ");
    return `a cascade that asks ${order}, and stops as soon as one answer has ${lead} more votes than any other`;
  }
  const rule =
    decision.protocol === "majority" ? "the plurality vote of" : `the protocol ${code(decision.protocol)} over`;
  return `${rule} ${votersOf(study, arm)}, ${talk || "with no discussion"}`;
}

/** The name of the agent who answers for an arm, if one does. */
export function loneAgent(study: Planned, arm: number): string | undefined {
  return study.experiment.arms[arm].scenario.decision.protocol === "single" ? namesIn(study, arm)[0] : undefined;
}

function choiceOf(study: Planned, arm: number, pilot?: Pilot): string | undefined {
  const agent = loneAgent(study, arm);
  if (agent === undefined || pilot?.best === undefined) return undefined;
  return agent === pilot.best
    ? "This agent was chosen on the pilot, as the best after allowing for luck and blanks."
    : `The authors chose this agent; the pilot's best was ${code(pilot.best)}.`;
}

/** Every arm in words. Arms of a factorial that decide alike share a line, since their names say how they differ. */
function armLines(study: Planned, pilot?: Pilot): string[] {
  const { power, factors, experiment } = study;
  if (power.factors || factors.length === 0) {
    return groupBy([...experiment.arms.keys()], (arm) => armInWords(study, arm)).map((alike) =>
      sentences(
        `${factors.length > 0 ? listed(alike.map((arm) => code(experiment.arms[arm].name))) : "The group's answer"}:`,
        `${armInWords(study, alike[0])}.`,
        choiceOf(study, alike[0], pilot),
      ),
    );
  }
  return factors[0].levels.map(({ overrides }, arm) => {
    const { "decision.protocol": _protocol, "discussion.turns": _turns, ...unsaid } = overrides;
    return sentences(
      `**${arm === 0 ? "Control" : "Treatment"}:** ${armInWords(study, arm)}.`,
      choiceOf(study, arm, pilot),
      settings(unsaid) && `It sets ${settings(unsaid)}.`,
    );
  });
}

export function armsText(study: Planned, pilot?: Pilot): Content {
  const { power, factors, experiment, cell } = study;
  const { rounds, tasks } = cell.scenario;
  const unit =
    power.unit === "tasks"
      ? "The unit of analysis is the task."
      : `The unit of analysis is a whole replicate, of ${rounds > 1 ? `${rounds} rounds of ` : ""}${tasks.count} tasks.`;
  const lines = bullets(armLines(study, pilot));
  if (factors.length === 0) return [`The study has one arm. ${unit}`, lines];
  const names = experiment.arms.map(({ name }) => code(name));
  const shape =
    factors.length > 1 ? `is a ${factors.map(({ levels }) => levels.length).join(" × ")} factorial, with` : "has";
  const sizes = isUnequal(study)
    ? `, ${listed(names)}, in the ratio ${relativeSizes(study).join(" : ")}`
    : " of equal size";
  return [
    sentences(
      `The study ${shape} ${names.length} arms${sizes}.`,
      !power.factors && `They use ${SHARES[power.shares]}.`,
      unit,
      power.factors && `The reference arm, with each factor at its first level, is ${names[0]}.`,
    ),
    lines,
  ];
}

export function manipulatedText({ power, factors }: Planned): Content {
  if (factors.length === 0) return "None.";
  const rows = factors.flatMap(({ name, shares, levels }) =>
    levels.map((level, k) => [
      power.factors && k === 0 ? text(name) : "",
      text(level.name),
      settings(level.overrides) || "the model as it stands",
      power.factors && k === 0 ? SHARES[shares] : "",
    ]),
  );
  return { header: ["factor", power.factors ? "level" : "arm", "sets", "its levels use"], rows };
}
