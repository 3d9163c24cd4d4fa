import { spread } from "../kernel/spread.js";
import { type Candidate, type Design, frontierOf } from "./design.js";
import type { Panel } from "./panels.js";

/** Two agents with a third to settle their disputes are tried among this many of the best, and as many that are cheap for their worth. */
const SHORTLIST = 4;
/** Longer cascades are made of this many panels on the frontier. */
const LONGER = 8;
/** In a cascade every answer counts toward the lead, so none has a weight of 0. */
const LEAST_WEIGHT = 0.001;

/** Cascades that are worth trying, from panels that were scored without regard to the budget. */
export function cascadesOf(
  panels: readonly Panel[],
  agents: readonly Candidate[],
  weightsOf: (members: readonly number[]) => number[],
): Design[] {
  const designs = new Map<string, Design>();
  function add(members: readonly number[], stages: number[], lead: number): void {
    const key = `${members.map((member) => agents[member].kind)} ${stages} ${lead}`;
    if (designs.has(key)) return;
    const weights = weightsOf(members).map((weight) => Math.max(LEAST_WEIGHT, weight));
    designs.set(key, { protocol: "cascade", members, weights, stages, lead });
  }

  const singles = panels.filter(({ members }) => members.length === 1);
  const best = singles.toSorted((a, b) => b.score - a.score).slice(0, SHORTLIST);
  const kinds = new Set(
    [...best, ...spread(frontierOf(singles), SHORTLIST)].map(({ members }) => agents[members[0]].kind),
  );
  const shortlist = [...kinds].flatMap((kind) =>
    [...agents.keys()].filter((agent) => agents[agent].kind === kind).slice(0, 3),
  );
  for (const [k, first] of shortlist.entries()) {
    for (const second of shortlist.slice(k + 1)) {
      for (const third of shortlist) if (third !== first && third !== second) add([first, second, third], [2, 3], 2);
    }
  }

  const larger = panels.filter(({ members }) => members.length > 2);
  for (const { members } of spread(frontierOf(larger), LONGER)) {
    const weights = weightsOf(members);
    const order = [...members.keys()]
      .sort((a, b) => agents[members[a]].price - agents[members[b]].price || weights[b] - weights[a])
      .map((place) => members[place]);
    for (let lead = 2; lead < Math.min(members.length, 5); lead++) {
      add(order, [lead, members.length], lead);
      add(
        order,
        Array.from(order.slice(lead - 1), (_, stage) => lead + stage),
        lead,
      );
    }
  }
  return [...designs.values()];
}
