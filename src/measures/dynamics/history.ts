import type { Layout, ProbeKind } from "../../records/layout.js";
import { NORMAL_95 } from "../../stats/interval.js";
import { normalQuantile } from "../../stats/normal.js";
import { ANY, type Finding, type History, type Quantity, withheld } from "../measure.js";
import { lastGate, regenerationAt, selectivityAt } from "./counts.js";

type Probe = Layout["probes"][number];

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

/** What takes more than one round to see. `stride` is the number of sums in a round. */
export function dynamicsHistory(layout: Layout, stride: number): History {
  return {
    quantities: () => [...kept(layout, stride), ...responses(layout, stride)],
    finish: (findings) => [...findings.map((finding) => finishKept(finding, findings)), ...attribute(findings)],
  };
}

function kept(layout: Layout, stride: number): Quantity[] {
  const lowestBy = (sums: Float64Array, round: number): number => {
    let lowest = Number.POSITIVE_INFINITY;
    for (let at = 0; at <= round * stride; at += stride) {
      const selectivity = selectivityAt(sums, at);
      if (selectivity < lowest) lowest = selectivity;
    }
    return lowest;
  };
  return [
    { metric: "firstSelectivity", hidden: true, range: [-1, 1], value: (sums) => selectivityAt(sums, 0) },
    ...Array.from(
      { length: layout.rounds - 1 },
      (_, k): Quantity => ({
        metric: "selectivityShare",
        hidden: true,
        range: ANY,
        value: (sums) => selectivityAt(sums, (k + 1) * stride) / selectivityAt(sums, 0),
      }),
    ),
    ...Array.from(
      { length: layout.rounds },
      (_, round): Quantity => ({
        metric: "selectivityKept",
        stage: lastGate(layout),
        round,
        range: [ANY[0], 1],
        value: (sums) => lowestBy(sums, round) / selectivityAt(sums, 0),
      }),
    ),
  ];
}

/** The findings open with round 0's J, and then each later round's share of it. */
function finishKept(finding: Finding, findings: readonly Finding[]): Finding {
  const [first] = findings;
  if (finding.metric !== "selectivityKept") return finding;
  if (!((first.lower ?? first.estimate ?? 0) > 0))
    return withheld(finding, "round-0 selectivity is not above 0 by its interval");
  if (!finding.round || finding.upper === null) return finding;
  // Noise lowers a minimum, so its upper bound is the lowest of bounds that hold for all the rounds at once.
  const widening = normalQuantile(1 - ALPHA / 2 / finding.round) / NORMAL_95;
  let lowest = 1;
  for (const { estimate, upper } of findings.slice(1, finding.round + 1))
    if (estimate !== null && upper !== null) lowest = Math.min(lowest, estimate + widening * (upper - estimate));
  return { ...finding, upper: Math.max(finding.upper, lowest) };
}

/** Why the step at this probe could be another channel's answer, or could show nothing. */
function obstacle({ kind, round }: Probe, { probes, rounds }: Layout): string | undefined {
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
    layout.probes.filter(({ kind }) => kind === wanted).map(({ round }) => round);
  return layout.probes.map((probe) => {
    const { kind, round } = probe;
    const { channel, series } = ANSWERS[kind];
    const next = Math.min(layout.rounds, ...roundsOf("domain").filter((later) => later > round));
    const first = kind === "revival" ? round + 1 : round;
    const last = kind === "revival" ? Math.min(round + REVIVAL_ROUNDS, next - 1) : round;
    // Voices that are still coming back would pass for the answer to a new domain, so their trend is taken out.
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

/** Names a channel when the answer to one of its probes is above 0, at a one-sided 5% over all the probes. */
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
