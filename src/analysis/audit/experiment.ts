import { groupBy } from "../../kernel/groups.js";
import { byName } from "../experiment/columns.js";
import { inputsOf } from "../experiment/inputs.js";
import { LoggedRun, type Summed } from "../experiment/logged-run.js";
import type { Experiment, LoggedSystem } from "../experiment/system-log.js";
import { findingsOf } from "../inference/monte-carlo.js";
import type { Audited, SummaryRow } from "../rows.js";
import { REPORTED_BLOCKS, SYSTEM } from "../theory/observations.js";

/** τ, η, V*, Γ, B⁺ and g, and the transmission that they are read beside. */
const METRICS = [
  ...["survival", "efficacy", "realisableValue", "fidelityGap", "soundDivergence", "regeneration"],
  ...["soundTransmission", "falseTransmission", "selectivity"],
];

/** One system's sums for one metric, in one round of one arm on one occasion. */
interface Part {
  readonly arm: string;
  readonly occasion: number;
  readonly round: number | null;
  readonly metric: string;
  readonly group: string;
  /** Sums can be pooled only over systems that are alike in this. */
  readonly shape: { readonly agents: number; readonly readsClaims: boolean };
  readonly summed: Summed;
}

function partsOf(system: LoggedSystem, blocks: number): Part[] {
  const { runs } = system.log();
  // The system itself comes first, and so do the causes of what it lacks.
  const arms = [...new Set([...system.arms.keys(), ...runs.keys()])].sort(
    (a, b) => +(b === SYSTEM) - +(a === SYSTEM) || byName(a, b),
  );
  return arms.flatMap((arm) =>
    [...(runs.get(arm)?.keys() ?? [0])]
      .sort((a, b) => a - b)
      .flatMap((occasion) => {
        const run = new LoggedRun(system, arm, occasion);
        const { layout } = run;
        const shape = { agents: layout.agents.length, readsClaims: layout.readsClaims };
        return (run.rounds.length > 0 ? run.rounds : [0]).flatMap((round) =>
          METRICS.flatMap((metric): Part[] => {
            const inputs = inputsOf(metric, {}, layout);
            if (!inputs) return [];
            const about = { arm, occasion, round: layout.rounds > 1 ? round : null, metric, shape };
            return [{ ...about, group: inputs.measure.name, summed: run.sums(inputs, round, blocks) }];
          }),
        );
      }),
  );
}

/** The measures of an experiment's logs by domain, arm and occasion, pooled over systems as a run pools replicates. */
export function auditExperiment({ domains, notes }: Experiment): Audited {
  const summary: SummaryRow[] = [];
  const causes = new Map(METRICS.map((metric) => [metric, new Set<string>()]));
  const partial = new Set<string>();
  for (const [domain, systems] of domains) {
    const parts = systems.flatMap((system) => partsOf(system, systems.length > 1 ? 1 : REPORTED_BLOCKS));
    for (const { metric, summed } of parts) if ("lacks" in summed) causes.get(metric)?.add(summed.lacks);
    for (const run of groupBy(parts, ({ arm, occasion }) => `${occasion} ${arm}`)) {
      const shapes = groupBy(
        run.filter(({ summed }) => !("lacks" in summed)),
        ({ shape }) => JSON.stringify(shape),
      );
      for (const alike of shapes) {
        const [{ arm, occasion, shape }] = alike;
        const cell = { domain, arm, occasion, ...(shapes.length > 1 && shape) };
        for (const own of groupBy(alike, ({ round, metric }) => `${round} ${metric}`)) {
          summary.push(...rowsOf(own, cell, systems.length > 1));
          const [{ metric, round }] = own;
          for (const { summed } of run.filter((part) => part.metric === metric && part.round === round)) {
            if ("lacks" in summed) partial.add(`Some systems are left out of ${metric}: ${summed.lacks}.`);
            else
              for (const cause of summed.leftOut.keys()) partial.add(`Some tasks are left out of ${metric}: ${cause}.`);
          }
        }
      }
    }
  }
  const given = new Set(summary.flatMap(({ metric, estimate }) => (estimate === null ? [] : metric)));
  const why = (metric: string): string => {
    const all = [...(causes.get(metric) ?? [])];
    return all.slice(0, 2).join("; ") + (all.length > 2 ? `; and ${all.length - 2} more` : "");
  };
  const patchy = METRICS.filter((metric) => given.has(metric) && why(metric));
  return {
    summary,
    unavailable: METRICS.filter((metric) => !given.has(metric)).map((metric) => ({
      metric,
      reason: why(metric) || (summary.find((row) => row.metric === metric)?.reason ?? "the design lists no system"),
    })),
    notes: [
      "Intervals are over systems, or over blocks of tasks in a domain of one system.",
      ...notes,
      ...partial,
      ...groupBy(patchy, why).map((alike) => `Not given for every arm: ${alike.join(", ")} (${why(alike[0])}).`),
    ],
  };
}

function rowsOf(parts: readonly Part[], cell: SummaryRow["cell"], bySystem: boolean): SummaryRow[] {
  const [{ metric, round, group }] = parts;
  const all = parts.flatMap(({ summed }) => ("lacks" in summed ? [] : [summed]));
  const [{ measure, tasks }] = all;
  // Systems that tried different channels have sums of different lengths.
  const pooled = all.filter((own) => own.measure.size === measure.size);
  const blocks = pooled.flatMap((own) => own.blocks);
  return findingsOf(measure, measure.quantities(), blocks)
    .filter((finding) => finding.metric === metric && finding.agent === undefined)
    .map(({ stage = null, estimate, se, lower, upper, reason }) => ({
      ...{ cell, metric, stage, round, agent: null, estimate, se, lower, upper },
      ...{ n: bySystem ? pooled.length : tasks, group },
      ...(se === null && { reason }),
    }));
}
