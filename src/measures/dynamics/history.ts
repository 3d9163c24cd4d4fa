import type { Layout, ProbeKind } from "../../records/layout.js";
import { NORMAL_95 } from "../../stats/interval.js";
import { normalQuantile } from "../../stats/normal.js";
import { ANY, type Finding, type History, type Quantity, withheld } from "../measure.js";
import { lastGate, regenerationAt, selectivityAt } from "./counts.js";

/** The channel of decay that each probe undoes, and the series in which that shows. */
const ANSWERS = {
  domain: { channel: "absorption", series: regenerationAt },
  revival: { channel: "chilling", series: regenerationAt },
  members: { channel: "chilling", series: regenerationAt },
  criterion: { channel: "imitation", series: selectivityAt },
} satisfies Record<ProbeKind, unknown>;

const CHANNELS = ["absorption", "chilling", "imitation"];
/** Voices come back slowly, so a revival is read this many rounds on, or just before the next probe. */
const REVIVAL_ROUNDS = 10;
const ALPHA = 0.05;

/** What takes more than one round to see. `stride` is the number of sums in a round. */
export function dynamicsHistory(layout: Layout, stride: number): History {
  return {
    quantities: () => [...kept(layout, stride), ...responses(layout, stride)],
    finish: (findings) => [...findings.map((finding) => checkStart(finding, findings[0])), ...attribute(findings)],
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

function checkStart(finding: Finding, first: Finding): Finding {
  if (finding.metric !== "selectivityKept" || (first.lower ?? first.estimate ?? 0) > 0) return finding;
  return withheld(finding, "round-0 selectivity is not above 0 by its interval");
}

function responses({ probes, rounds }: Layout, stride: number): Quantity[] {
  return probes.map(({ kind, round }) => {
    const { channel, series } = ANSWERS[kind];
    const rivals = probes.filter(
      (other) => ANSWERS[other.kind].series === series && ANSWERS[other.kind].channel !== channel,
    );
    const next = Math.min(rounds, ...rivals.map((rival) => rival.round).filter((later) => later > round));
    const after = kind === "revival" ? Math.min(round + REVIVAL_ROUNDS, next - 1) : round;
    const confounded = rivals.some((rival) => rival.round === round && rival.kind !== "revival");
    // Voices that are still coming back would pass for the answer to a later probe, so their trend is taken out.
    const rising = rivals.some((rival) => rival.kind === "revival" && rival.round < round - 1);
    return {
      metric: "probeResponse",
      round,
      labels: { probe: kind, channel },
      range: [-2, 2],
      refusal: () => (confounded ? "another channel's probe falls in the same round" : undefined),
      value(sums): number {
        const before = series(sums, (round - 1) * stride);
        return series(sums, after * stride) - before - (rising ? before - series(sums, (round - 2) * stride) : 0);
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
