import { decidingSplits, type Split } from "../../../analysis/theory/deciding.js";
import type { Judge, Verdict } from "../../../analysis/theory/judge.js";
import type { BoundClause } from "../../../analysis/theory/prediction.js";
import { uniformStream } from "../../../kernel/stream.js";
import { listed, plain } from "../../../report/format.js";
import type { Tree } from "../../../scenario/override.js";
import { finiteOrNull } from "../../../stats/finite.js";
import { wilson } from "../../../stats/interval.js";
import { average } from "../../../stats/sums.js";
import { claimsExistence, type SimulatedCase, WORDS } from "../cases.js";
import { type About, type ClauseRow, findingIn, judgeCase, type StudyEffects, verdictOf } from "../verdicts.js";

export interface MappedCase extends SimulatedCase {
  readonly values: Tree;
}

/** A share of the worlds, with the bounds of its 95% interval. */
type Share<Name extends string> = Record<Name | `${Name}Lower` | `${Name}Upper`, number>;

/** A death condition counts as supported where it survived, and as contradicted where it triggered. */
export interface MapRow extends About, Share<"supported" | "contradicted" | "inconclusive"> {
  /** `every` and `some` are a prediction's `worlds`. */
  claim: "every" | "some" | "death condition";
  /** A prediction's statement; what follows if a condition triggers. */
  statement: string;
  worlds: number;
  alpha: number;
  /** The share in which the effects are shown not to hold. Under `some` these are inconclusive, not contradicted. */
  absent: number;
  /** The parameters that decide, strongest first. */
  deciding: string[];
  /** The part of the theory that a death condition tests, if it says. */
  tested?: string;
}

export interface WorldRow extends About {
  /** Counted from 0. It is the `study` of this world's rows in `clauses`. */
  world: number;
  /** With the world's values, this gives its study again. */
  seed: number | string;
  values: Tree;
  verdict: string;
  /** Whether the effects are there, whatever is claimed about other worlds. */
  finding: (typeof FINDINGS)[Verdict];
  /** Each effect's estimate, averaged over the domains. */
  effects: Record<string, number | null>;
}

/** One side of a deciding parameter. The side that favours the theory comes first. */
export interface SplitRow extends About {
  parameter: string;
  /** Its values on this side, in words. */
  where: string;
  /** For a number: the value at which the sides meet. */
  cut: number | null;
  worlds: number;
  supported: number;
  absent: number;
  /** The share of the findings' variance that the split accounts for, beyond the earlier ones. */
  explained: number;
  p: number;
}

export type MapLists = { maps: MapRow[]; worlds: WorldRow[]; splits: SplitRow[] };

const FINDINGS = { survived: "present", triggered: "absent", inconclusive: "open" } as const;
const SCORES = { survived: 1, triggered: -1, inconclusive: 0 };

function shareOf(verdicts: readonly Verdict[], wanted: Verdict): number {
  return verdicts.filter((verdict) => verdict === wanted).length / verdicts.length;
}

function shareNamed<Name extends string>(name: Name, verdicts: readonly Verdict[], wanted: Verdict): Share<Name> {
  const share = shareOf(verdicts, wanted);
  const { lower, upper } = wilson(share, verdicts.length);
  return { [name]: share, [`${name}Lower`]: lower, [`${name}Upper`]: upper } as Share<Name>;
}

/** A prediction's effects are given as they were declared, not turned as its clauses are. */
function effectsOf(clauses: readonly BoundClause[], study: StudyEffects): WorldRow["effects"] {
  return Object.fromEntries(
    clauses.map(({ name, bounds }, k) => [
      bounds?.effect ?? name,
      finiteOrNull(average(study.map(({ effects }) => (bounds?.sign ?? 1) * effects[k].estimate))),
    ]),
  );
}

/** The roundest number between two neighbouring values. */
function between(low: number, high: number): number {
  for (let digits = 1; digits < 17; digits++) {
    const cut = Number(((low + high) / 2).toPrecision(digits));
    if (cut > low && cut <= high) return cut;
  }
  return high;
}

function sidesOf({ parameter, parts, explained, p }: Split, found: readonly Verdict[]): Omit<SplitRow, keyof About>[] {
  const sides = parts.map((part) => part.map((world) => parameter.values[world]));
  const numbers = sides.map((side) => side.filter((value) => typeof value === "number"));
  const ordered = numbers.flat().length === found.length;
  const high = +(numbers[1][0] > numbers[0][0]);
  const cut = ordered ? between(Math.max(...numbers[1 - high]), Math.min(...numbers[high])) : null;
  return parts.map((part, k) => {
    const own = part.map((world) => found[world]);
    const levels = [...new Set(sides[k].map(String))].sort();
    return {
      parameter: parameter.name,
      where: cut === null ? listed(levels, "or") : k === high ? `${cut} or more` : `below ${cut}`,
      cut,
      worlds: part.length,
      supported: shareOf(own, "survived"),
      absent: shareOf(own, "triggered"),
      explained,
      p,
    };
  });
}

/** The map of one prediction or condition, from one study of each world. */
export function mapRows(
  cases: readonly MappedCase[],
  studies: readonly StudyEffects[],
  judge: Judge,
): MapLists & { clauses: ClauseRow[] } {
  const [{ scenario, cell, subject, condition, alpha, world, values }] = cases;
  const about = { scenario, cell, condition: subject.name };
  const found = cases.map((own, k) => findingIn(own, studies[k], judge));
  const verdicts = cases.map((own, k) => verdictOf(own, found[k]));
  const parameters = Object.keys(values).map((name) => ({
    name,
    values: cases.map(({ values: { [name]: value } }) => (typeof value === "number" ? value : plain(value))),
  }));
  const scores = found.map((own) => SCORES[own]);
  const splits = decidingSplits(parameters, scores, uniformStream(world.seed, "deciding"));
  const map: MapRow = {
    ...about,
    claim: subject.kind === "condition" ? "death condition" : claimsExistence(subject) ? "some" : "every",
    worlds: cases.length,
    ...shareNamed("supported", verdicts, "survived"),
    ...shareNamed("contradicted", verdicts, "triggered"),
    ...shareNamed("inconclusive", verdicts, "inconclusive"),
    absent: shareOf(found, "triggered"),
    deciding: splits.map(({ parameter }) => parameter.name),
    alpha,
    statement: condition.consequence,
    ...(condition.claim && { tested: condition.claim }),
  };
  return {
    clauses: cases.flatMap((own, study) =>
      judgeCase({ ...own, expected: undefined }, [studies[study]], judge, 1).clauses.map((row) => ({ ...row, study })),
    ),
    maps: [map],
    worlds: cases.map((own, k) => ({
      ...about,
      world: k,
      seed: own.world.seed,
      values: own.values,
      verdict: WORDS[subject.kind][verdicts[k]],
      finding: FINDINGS[found[k]],
      effects: effectsOf(own.clauses, studies[k]),
    })),
    splits: splits.flatMap((split) => sidesOf(split, found).map((side) => ({ ...about, ...side }))),
  };
}
