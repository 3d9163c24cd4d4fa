import { ANY, type Estimate, NO_ESTIMATE } from "../../analysis/measures/measure.js";
import type { Effect } from "../../analysis/theory/condition.js";
import { OUTCOMES } from "../../analysis/theory/detectors/diagnosis.js";
import { judge } from "../../analysis/theory/judge.js";
import { SYSTEM } from "../../analysis/theory/observations.js";
import type { Placed } from "../../report/verdicts.js";
import { clamp } from "../../stats/clamp.js";
import { studentInterval } from "../../stats/interval.js";
import { average, sumOf } from "../../stats/sums.js";
import { type ClauseRow, judgeCase, type StudyEffects } from "../check/verdicts.js";
import type { Examination } from "./examinations.js";

interface Place extends Placed {
  domain: string;
  /** `system` is the scenario itself. */
  arm: string;
}

export interface DiagnosisRow extends Place {
  detector: string;
  failure: string;
  /** The verdict of the one study, or the commonest verdict of many. */
  verdict: "detected" | "clear" | "inconclusive" | "unsupported";
  /** Why it is unsupported. */
  reason: string | null;
  studies: number;
  /** The share of the studies that gave each verdict; null if unsupported. */
  rates: Record<string, number> | null;
}

export interface SignRow extends Place, Omit<ClauseRow, "condition" | "clause" | "state"> {
  detector: string;
  sign: string;
}

/** An arm minus the scenario, on the same tasks, with a 95% interval. */
export interface RemedyRow extends Place, Estimate {
  metric: string;
}

export type DiagnoseLists = { diagnoses: DiagnosisRow[]; signs: SignRow[]; remedies: RemedyRow[] };

/** The mean of equal, independent studies. */
function pooled(effects: readonly Effect[]): Estimate {
  const estimate = average(effects.map((own) => own.estimate));
  const se = Math.sqrt(sumOf(effects.map((own) => own.se ** 2))) / effects.length;
  if (!Number.isFinite(estimate)) return { ...NO_ESTIMATE, reason: "too few replicates have a finite value" };
  return { estimate, se, ...studentInterval(estimate, se, sumOf(effects.map(({ degrees }) => degrees))) };
}

export function rowsOf(own: Examination, studies: readonly StudyEffects[]): DiagnoseLists {
  const lists: DiagnoseLists = { diagnoses: [], signs: [], remedies: [] };
  const { domain } = studies[0][0];
  let read = 0;
  const next = (count: number): Effect[][] => {
    read += count;
    return studies.map(([{ effects }]) => effects.slice(read - count, read));
  };
  for (const { name: arm, layout } of own.arms) {
    const place = { scenario: own.scenario, cell: own.cell, domain, arm };
    for (const { name, detector, clauses } of own.detectors) {
      const found = next(clauses.length);
      const byStudy = found.map((effects) => [{ domain, effects }]);
      const judged = judgeCase({ ...own, clauses }, byStudy, judge, 1);
      const [{ verdict, rates }] = judged.verdicts;
      const about = { ...place, detector: name, failure: detector.failure, studies: studies.length };
      const blank = found.every((effects) => effects.some(({ estimate }) => Number.isNaN(estimate)));
      if (blank && verdict === "inconclusive") {
        const watch = detector.watch(layout);
        const reason = typeof watch === "string" ? watch : `it needs ${detector.wants}`;
        lists.diagnoses.push({ ...about, verdict: "unsupported", reason, rates: null });
        continue;
      }
      lists.diagnoses.push({ ...about, verdict: verdict as DiagnosisRow["verdict"], reason: null, rates });
      for (const { condition: _c, state: _s, clause, ...row } of judged.clauses) {
        const [least, most] = detector.signs.find((sign) => sign.name === clause)?.range ?? ANY;
        const inRange = (bound: number | null): number | null => (bound === null ? null : clamp(bound, least, most));
        const bounds = { lower: inRange(row.lower), upper: inRange(row.upper) };
        lists.signs.push({ ...place, detector: name, sign: clause, ...row, ...bounds });
      }
    }
    for (const metric of OUTCOMES) {
      const effects = next(1).flat();
      if (arm !== SYSTEM) lists.remedies.push({ ...place, metric, ...pooled(effects) });
    }
  }
  return lists;
}
