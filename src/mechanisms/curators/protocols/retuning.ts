import type { Mechanism, MechanismExtension } from "../../../engine/mechanism.js";
import type { Protocol } from "../../../engine/protocols/protocol.js";
import type { RoundState } from "../../../engine/round-state.js";
import { InputError } from "../../../kernel/input-error.js";
import { blankDecision } from "./blank.js";
import { findRoute, protocolsOf, type Route, type RouterParams, rivalsOf, routesOf } from "./routes.js";

/**
 * How many standard errors a rival must lead by. The test is repeated every round, so 2 would often switch by chance.
 */
const LEAD = 3;

/** A task on which exactly one of a rival and the route's own protocol was right. */
interface DiscordantPair {
  readonly truthAt: number;
  readonly cell: number;
  readonly won: boolean;
}

interface Tuning {
  pending: DiscordantPair[];
  /** Domain by route by rival. */
  readonly wins: number[];
  readonly losses: number[];
  /** Per domain, per route. */
  chosen: string[][];
}

/** These routes exist to keep several answers or to reach a human, so they are not replaced for being less accurate. */
const isFixed = ({ protocol, escalate }: Route): boolean =>
  escalate === true || ["parallel", "dissenter"].includes(protocol);
const tuningOf = (state: RoundState): Tuning => state.mechanisms.retuning as Tuning;

/**
 * Runs the rival protocols on each task too, and gives a route to one that is clearly more accurate on the tasks whose
 * truth is known.
 */
export const retuning: MechanismExtension = {
  kind: "mechanism",
  name: "retuning",
  description: "Hands a route to a protocol that has clearly done better",
  needs: ["dossier"],
  used: ({ decision }) => decision.protocol === "router",
  compile(_, plan): Mechanism {
    const params = plan.scenario.decision as RouterParams;
    const { domains, rounds, options } = plan.layout;
    const [routes, rivals, protocols] = [routesOf(params), rivalsOf(params), protocolsOf(params, plan)];
    routes.forEach(({ domain }, at) => {
      if (domain === undefined || domains.includes(domain)) return;
      throw new InputError(`there is no domain "${domain}"`, ["decision", "routes", at, "domain"]);
    });
    const cellOf = (domain: number, route: number): number => (domain * routes.length + route) * rivals.length;
    let pairs: DiscordantPair[] = [];
    /** Of the task in hand: its route, and the answers of that route's protocol and of the rivals. */
    let route = 0;
    let answers: number[] = [];

    function best({ wins, losses }: Tuning, first: number): string {
      let [chosen, most] = ["", 0];
      rivals.forEach((rival, at) => {
        const [won, lost] = [wins[first + at], losses[first + at]];
        if (won - lost > Math.max(most, LEAD * Math.sqrt(won + lost))) [chosen, most] = [rival, won - lost];
      });
      return chosen;
    }

    return {
      calls: rounds > 1 ? rivals.reduce((sum, name) => sum + (protocols.get(name)?.calls ?? 0), 0) : 0,
      init(state): void {
        const zeros = (): number[] => new Array<number>(cellOf(domains.length, 0)).fill(0);
        const tuning: Tuning = { pending: [], wins: zeros(), losses: zeros(), chosen: domains.map(() => []) };
        state.mechanisms.retuning = tuning;
        pairs = [];
      },
      attach(task): void {
        const { record, phases, comparator } = task;
        phases.drawn.push(() => {
          record.curation.dossier.retuned = tuningOf(task.state).chosen[record.domain];
        });
        if (rounds === 1 || rivals.length === 0) return;
        phases.ruled.push(() => {
          route = findRoute(routes, comparator.view);
          answers = (isFixed(routes[route]) ? [] : [routes[route].protocol, ...rivals]).map((name, at) => {
            const protocol = protocols.get(name) as Protocol;
            if (at > 0) task.purse.payCalls(protocol, comparator.view);
            const out = blankDecision(name, options);
            protocol.decide(comparator.view, out);
            return out.answer;
          });
        });
      },
      observe({ record: { truth, domain, curation } }): void {
        if (curation.truthAt >= rounds) return;
        for (let at = 1; at < answers.length; at++) {
          const won = answers[at] === truth;
          if (won !== (answers[0] === truth))
            pairs.push({ truthAt: curation.truthAt, cell: cellOf(domain, route) + at - 1, won });
        }
      },
      update(state, round): void {
        const tuning = tuningOf(state);
        const all = tuning.pending.concat(pairs);
        pairs = [];
        for (const { truthAt, cell, won } of all) if (truthAt <= round) (won ? tuning.wins : tuning.losses)[cell]++;
        tuning.pending = all.filter(({ truthAt }) => truthAt > round);
        tuning.chosen = domains.map((_, domain) => routes.map((_, at) => best(tuning, cellOf(domain, at))));
      },
    };
  },
};
