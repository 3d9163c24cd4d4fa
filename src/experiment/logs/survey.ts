import { inputsOf, notLoggable } from "../../analysis/experiment/inputs.js";
import { type Observation, SYSTEM, type Where } from "../../analysis/theory/observations.js";
import { remembered } from "../../kernel/remembered.js";
import type { Plans } from "../plans.js";
import { conditionOf, type Subject } from "../subject.js";
import { simulatedDomains, type World } from "../trial.js";

/** One value that a condition read. */
interface Request {
  readonly measures: readonly string[];
  readonly metric: string;
  readonly where: Where;
}

/** One arm on one occasion: what was read of it, and in which systems, by position. */
export interface SurveyedRun {
  readonly arm: string;
  readonly occasion: number;
  readonly requests: readonly Request[];
  readonly units: readonly number[];
}

interface SurveyJob {
  readonly subjects: readonly Subject[];
  readonly world: World;
}

interface Survey {
  /** By domain. */
  readonly runs: readonly (readonly SurveyedRun[])[];
  readonly notes: readonly string[];
}

/** Only a condition knows what it reads, so this runs it on simulated units that write that down. */
export function surveyStudy({ subjects, world }: SurveyJob, plans: Plans): Survey {
  type Draft = { arm: string; occasion: number; requests: Map<string, Request>; units: Set<number> };
  const drafts = world.domains.map(() => new Map<string, Draft>());
  const notes = new Set<string>();
  const domains = simulatedDomains(world, 0, plans).map((domain, k) => ({
    ...domain,
    units: domain.units.map((unit, index) => ({
      kinds: unit.kinds,
      observe(measures: readonly string[], arm = SYSTEM, occasion = 0): Observation {
        const seen = unit.observe(measures, arm, occasion);
        const key = `${occasion} ${arm}`;
        const draft = remembered(drafts[k], key, () => ({
          arm,
          occasion,
          requests: new Map(),
          units: new Set<number>(),
        }));
        draft.units.add(index);
        const noting =
          (way: "value" | "reported") =>
          (metric: string, { stage, round, agent, labels }: Where = {}): number => {
            const request = { measures, metric, where: { stage, round, agent, labels } };
            if (inputsOf(metric, request.where, seen.layout)) draft.requests.set(JSON.stringify(request), request);
            else notes.add(`Clauses that read ${metric} will stay open: ${notLoggable(metric)}.`);
            return seen[way](metric, request.where);
          };
        return { layout: seen.layout, value: noting("value"), reported: noting("reported") };
      },
    })),
  }));
  for (const subject of subjects) {
    const condition = conditionOf(subject, plans.registry);
    for (const domain of domains) condition.estimate(domain, domains);
  }
  const runs = drafts.map((own) =>
    [...own.values()].map((run) => ({ ...run, requests: [...run.requests.values()], units: [...run.units] })),
  );
  return { runs, notes: [...notes] };
}
