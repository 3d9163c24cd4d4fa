import type { AnswerLog, Poll } from "../analysis/logs/answer-log.js";
import { standingIn, turnsOf } from "../analysis/logs/standing.js";
import { shuffled, uniformStream } from "../kernel/stream.js";
import { NO_ANSWER } from "../records/task-record.js";
import type { RecordedItem } from "../scenario/stored-pilot.js";
import type { PanelFit } from "./fit.js";
import { placesOf } from "./members.js";

type Terms = Pick<PanelFit, "options" | "labels" | "domains" | "workloads"> & {
  readonly members: readonly { readonly agent: number }[];
};

/** Per poll, the number of what was sampled: the item, or its cluster. Their order is random, but repeats. */
export function unitsOf({ cluster }: AnswerLog, polls: readonly Poll[]): number[] {
  const sampled = polls.map(({ item }) => cluster?.[item] ?? item);
  const order = shuffled(new Set(sampled), uniformStream(0, "pilot units"));
  const numbers = new Map(order.map((unit, number) => [unit, number]));
  return sampled.map((unit) => numbers.get(unit) ?? 0);
}

/** The log in the terms of the fitted world. `exchanges` are its turns at which agents had heard each other. */
export function recordedItems(
  log: AnswerLog,
  polls: readonly Poll[],
  units: readonly number[],
  exchanges: readonly number[],
  { members, options, labels, domains, workloads }: Terms,
): RecordedItem[] {
  const memberOf = placesOf(members);
  const listed = domains ?? workloads?.domains;
  // An object lists keys that are whole numbers first, so the scenario's order of domains may not be the log's.
  const inScenario = Object.keys(Object.fromEntries(listed?.names.map((name) => [name, 0]) ?? []));
  return polls.map((poll, k) => {
    const asked = [...poll.agents].filter((agent) => memberOf.has(agent));
    const agents = asked.map((agent) => memberOf.get(agent) ?? 0).sort((a, b) => a - b);
    const rows = turnsOf(log, poll.item);
    const later = exchanges.map((turn) => {
      const standing = rows.findLast((own) => own.turn <= turn) ?? rows[0];
      return { agents: standingIn(log.agent, standing), answers: standingIn(log.answer, standing) };
    });
    // Labels that are an item's own are numbered as they come. Any past the last option count as that one.
    const met = labels ? [...labels] : [poll.truth];
    const numbered = (label: number): number => {
      if (label === NO_ANSWER) return NO_ANSWER;
      const number = met.includes(label) ? met.indexOf(label) : met.push(label) - 1;
      return number < options ? number : options - 1 - Number(met[options - 1] === poll.truth);
    };
    const turns = [poll, ...later].map((turn) =>
      agents.map((member) => numbered(turn.answers[turn.agents.indexOf(members[member].agent)])),
    );
    const domain = listed ? inScenario.indexOf(listed.names[listed.of(poll)]) : 0;
    return { unit: units[k], domain, truth: numbered(poll.truth), agents, turns };
  });
}
