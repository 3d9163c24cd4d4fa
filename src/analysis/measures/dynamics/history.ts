import type { Terms } from "../../../kernel/term.js";
import { type Layout, type Probe, type ProbeKind, probesOf } from "../../../records/layout.js";
import { findRecoveries } from "../../../stats/falling-curve.js";
import { NORMAL_95 } from "../../../stats/interval.js";
import { normalQuantile } from "../../../stats/normal.js";
import { ANY, type Finding, type History, type Quantity, withheld } from "../measure.js";
import { lastGate, regenerationAt, selectivityAt, selectivityVarianceAt } from "./counts.js";

export const HISTORY_METRICS: Terms = {
  selectivityKept: {
    title: "share of selectivity kept",
    description: "The lowest selectivity J so far at the last gate, as a share of that in round 0",
  },
  probeResponse: {
    title: "response to a probe",
    description: "The change after a probe in the regeneration rate g or, for a new criterion, in selectivity J",
  },
  attribution: {
    title: "response by channel of decay",
    description: "The clearest response to any probe of the given channel of decay: absorption, chilling or imitation",
  },
};

/** The channel of decay that each probe undoes, and the series in which that shows. */
const ANSWERS = {
  domain: { channel: "absorption", series: regenerationAt },
  revival: { channel: "chilling", series: regenerationAt },
  members: { channel: "chilling", series: regenerationAt },
  criterion: { channel: "imitation", series: selectivityAt },
} satisfies Record<ProbeKind, unknown>;

const CHANNELS = ["absorption", "chilling", "imitation"];
/** Voices come back slowly, so a revival is read over this many rounds, or up to the next new domain. */
const REVIVAL_ROUNDS = 10;
const ALPHA = 0.05;

/** The quantities that compare rounds. `stride` is the number of sums in a round. */
export function dynamicsHistory(layout: Layout, stride: number): History {
  return {
    quantities: () => [...kept(layout, stride), ...responses(layout, stride)],
    finish: (findings) => [...findings.map((finding) => finishKept(finding, findings)), ...attribute(findings)],
  };
}

/**
 * The least of many noisy rounds is too low. But J falls except where it recovers, so its lowest level so far is that of
 * the present round or of one just before a recovery, and only those are compared.
 */
function kept(layout: Layout, stride: number): Quantity[] {
  const series = new Float64Array(layout.rounds).fill(Number.NaN);
  let lowest: Float64Array = series.slice();
  let latest: symbol | undefined;
  const lowestBy = (sums: Float64Array, round: number, reading?: symbol): number => {
    // Every round's quantity is asked about the same sums in turn, so the search is repeated only when they change.
    // Within one reading they are not even compared, which would take the square of the rounds.
    const known = reading !== undefined && reading === latest;
    latest = reading;
    if (!known && series.some((value, at) => !Object.is(value, selectivityAt(sums, at * stride)))) {
      series.set(series.map((_, at) => selectivityAt(sums, at * stride)));
      const variances = series.map((_, at) => selectivityVarianceAt(sums, at * stride));
      lowest = lowestSoFar(series, new Set(findRecoveries(series, variances)));
    }
    return lowest[round];
  };
  return [
    { metric: "firstSelectivity", hidden: true, range: [-1, 1], value: (sums) => selectivityAt(sums, 0) },
    ...Array.from(
      { length: layout.rounds },
      (_, round): Quantity => ({
        metric: "selectivityKept",
        stage: lastGate(layout),
        round,
        range: ANY,
        value: (sums, reading) => lowestBy(sums, round, reading) / selectivityAt(sums, 0),
      }),
    ),
  ];
}

/** By round: the least of the latest known value and of those just before each recovery so far. */
function lowestSoFar(series: Float64Array, recoveries: ReadonlySet<number>): Float64Array {
  let [latest, trough] = [Number.NaN, Number.POSITIVE_INFINITY];
  return series.map((value, round) => {
    if (recoveries.has(round)) trough = Math.min(trough, latest);
    if (Number.isFinite(value)) latest = value;
    return Math.min(trough, latest);
  });
}

/** The first finding is round 0's J. */
function finishKept(finding: Finding, findings: readonly Finding[]): Finding {
  const [{ lower, estimate }] = findings;
  if (finding.metric !== "selectivityKept" || (lower ?? estimate ?? 0) > 0) return finding;
  return withheld(finding, "round-0 selectivity is not above 0 by its interval");
}

/** Why the change after this probe cannot be credited to its channel, if it cannot. */
function obstacle({ kind, round }: Probe, layout: Layout): string | undefined {
  const [probes, rounds] = [probesOf(layout), layout.rounds];
  const falls = (other: ProbeKind, at: number): boolean => probes.some((it) => it.kind === other && it.round === at);
  // Fresh topics move both g and J. A revival first shows in the round after its own.
  if (kind === "domain" ? falls("members", round) : falls("domain", round))
    return "another channel's probe falls in the same round";
  if (kind === "domain" && falls("revival", round - 1)) return "a revival first shows in the same round";
  if (kind === "revival" && (falls("domain", round + 1) || round + 1 === rounds))
    return "a revival needs a further round to show, with no domain probe in it";
  return undefined;
}

function responses(layout: Layout, stride: number): Quantity[] {
  const roundsOf = (wanted: ProbeKind): number[] =>
    probesOf(layout)
      .filter(({ kind }) => kind === wanted)
      .map(({ round }) => round);
  return probesOf(layout).map((probe) => {
    const { kind, round } = probe;
    const { channel, series } = ANSWERS[kind];
    const next = Math.min(layout.rounds, ...roundsOf("domain").filter((later) => later > round));
    const first = kind === "revival" ? round + 1 : round;
    const last = kind === "revival" ? Math.min(round + REVIVAL_ROUNDS, next - 1) : round;
    // Voices that are still coming back would be mistaken for the response to a new domain, so their trend is subtracted.
    const revived = Math.min(...roundsOf("revival"));
    const restored = roundsOf("members").some((at) => revived <= at && at < round);
    const rising = kind === "domain" && revived < round && !restored;
    return {
      metric: "probeResponse",
      round,
      labels: { probe: kind, channel },
      range: [-2, 2],
      refusal: () => obstacle(probe, layout),
      value(sums): number {
        const before = series(sums, (first - 1) * stride);
        let after = 0;
        for (let at = first; at <= last; at++) after += series(sums, at * stride);
        const trend = rising ? before - series(sums, (round - 2) * stride) : 0;
        return after / (last - first + 1) - before - trend;
      },
    };
  });
}

/** Names a channel when the response to one of its probes is above 0, at a one-sided 5% over all the probes. */
function attribute(findings: readonly Finding[]): Finding[] {
  const answers = findings.filter(({ metric }) => metric === "probeResponse");
  if (answers.length === 0) return [];
  const needed = normalQuantile(1 - ALPHA / answers.length) / NORMAL_95;
  const strength = ({ estimate, lower }: Finding): number => (estimate ?? 0) / ((estimate ?? 0) - (lower ?? 0)) || 0;
  return CHANNELS.map((channel) => {
    const own = answers.filter(({ labels, se }) => labels?.channel === channel && se !== null);
    const [best] = own.sort((a, b) => strength(b) - strength(a));
    const subject = { metric: "attribution", round: undefined, labels: { channel } };
    if (!best) return withheld(subject, "no probe of this channel could be read");
    return { ...best, ...subject, labels: { channel, active: strength(best) > needed } };
  });
}
