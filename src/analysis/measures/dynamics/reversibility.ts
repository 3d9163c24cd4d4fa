import type { Terms } from "../../../kernel/term.js";
import type { Intervention } from "../../../records/intervention.js";
import type { Layout } from "../../../records/layout.js";
import type { TaskRecord } from "../../../records/task-record.js";
import { uniqueSoundClaims, valueArms } from "../fidelity/arms.js";
import { ANY, type Finding, type Measure, mean, offsets, POSITIVE, type Quantity, rate, withheld } from "../measure.js";

export const REVERSIBILITY_METRICS: Terms = {
  gapBeforeRevival: {
    title: "fidelity gap before revival",
    description:
      "Γ⁺: the loss that an agent's own true claims could have saved and did not, if no dormant claim is revived",
  },
  recoverableGap: {
    title: "recoverable gap",
    description: "Γ_rec: the loss saved by reviving an agent's own true claims before the decision is locked",
  },
  irrecoverableGap: {
    title: "irrecoverable gap",
    description: "Γ_irr = Γ⁺ − Γ_rec: the part of the fidelity gap that revival does not win back",
  },
  recoveryCost: {
    title: "cost of recovery",
    description: "c: the cost of keeping and reviving dormant claims, false ones too, on the scale of the loss",
  },
  netReversibility: {
    title: "net reversibility",
    description: "(Γ_rec − c)/Γ⁺: the share of the fidelity gap that revival wins back, net of its cost",
  },
  revivalGain: {
    title: "gain from revival",
    description: "The loss per task that reviving dormant claims saves, false ones included, before its cost",
  },
  dormantClaims: {
    title: "number of dormant claims",
    description: "The mean number of claims per task that are set aside for possible revival",
  },
  soundWakeRate: {
    title: "share of true claims revived",
    description: "Of the true claims that lie dormant, the share that are revived",
  },
  falseWakeRate: {
    title: "share of false claims revived",
    description: "Of the false claims that lie dormant, the share that are revived",
  },
  lateWakes: {
    title: "share of revivals too late",
    description: "Of the claims revived, the share that come after the decision is locked",
  },
};

/** `CASES`, `GAP` and `RECOVERED` are sums over the agents that voiced a unique sound claim. */
const [TASKS, COST, LATE, NET_GAIN, CASES, GAP, RECOVERED, IN_REGISTER] = offsets();
/** This and `IN_REGISTER` each count false claims, and then sound ones. */
const WOKEN = IN_REGISTER + 2;

const NO_CASES = "no unique sound claim was voiced";

/** Splits the value that the gates lose into what revival wins back before the lock, and the rest. */
export class Reversibility implements Measure {
  readonly size = WOKEN + 2;
  private readonly losses: number[] = [];
  private cases = 0;
  /** Every claim row. */
  private readonly asleep: number[];

  constructor(private readonly layout: Layout) {
    this.asleep = Array.from({ length: layout.readings }, (_, row) => row);
  }

  /** First the task with nothing waking; then four replays for each agent's Q, in which nothing but Q can wake. */
  interventions(record: TaskRecord): Intervention[] {
    const sets = uniqueSoundClaims(record, this.layout.agents.length).filter(({ length }) => length > 0);
    this.cases = sets.length;
    const { asleep } = this;
    const wanted: Intervention[] = [{ asleep }];
    for (const claims of sets) {
      const others = asleep.filter((claim) => !claims.includes(claim));
      wanted.push({ asleep: others }, { mask: claims, asleep }, ...valueArms(claims, this.layout, asleep));
    }
    return wanted;
  }

  addReplay(position: number, replay: TaskRecord): void {
    this.losses[position] = replay.loss;
  }

  add({ claims, loss, recoveryCost }: TaskRecord, sums: Float64Array): void {
    sums[TASKS]++;
    sums[COST] += recoveryCost;
    sums[NET_GAIN] += this.losses[0] - loss;
    for (let claim = 0; claim < claims.voiced.length; claim++) {
      const woken = +(claims.wokenBy[claim] > 0);
      sums[IN_REGISTER + claims.sound[claim]] += claims.dormant[claim];
      sums[WOKEN + claims.sound[claim]] += woken;
      sums[LATE] += claims.wokeLate[claim];
    }
    for (let k = 0; k < this.cases; k++) {
      const [revived, masked, maskedForValue, delivered] = this.losses.slice(1 + 4 * k, 5 + 4 * k);
      sums[CASES]++;
      sums[GAP] += maskedForValue - delivered - (masked - this.losses[0]);
      sums[RECOVERED] += this.losses[0] - revived;
    }
  }

  quantities(): Quantity[] {
    const reason = NO_CASES;
    const gap = mean(GAP, CASES, POSITIVE);
    const recovered = mean(RECOVERED, CASES, ANY);
    return [
      { metric: "gapBeforeRevival", reason, ...gap },
      { metric: "recoverableGap", reason, ...recovered },
      {
        metric: "irrecoverableGap",
        manyTasks: true,
        reason,
        range: ANY,
        value: (sums) => Math.max(0, gap.value(sums)) - recovered.value(sums),
      },
      { metric: "recoveryCost", reason, ...mean(COST, CASES, POSITIVE) },
      {
        metric: "netReversibility",
        manyTasks: true,
        reason,
        range: ANY,
        value: (sums) => (sums[RECOVERED] - sums[COST]) / sums[GAP],
      },
      { metric: "revivalGain", ...mean(NET_GAIN, TASKS, ANY) },
      {
        metric: "dormantClaims",
        range: POSITIVE,
        value: (sums) => (sums[IN_REGISTER] + sums[IN_REGISTER + 1]) / sums[TASKS],
      },
      { metric: "soundWakeRate", reason: "no sound claim lay dormant", ...rate(WOKEN + 1, IN_REGISTER + 1) },
      { metric: "falseWakeRate", reason: "no false claim lay dormant", ...rate(WOKEN, IN_REGISTER) },
      {
        metric: "lateWakes",
        reason: "no claim woke",
        range: [0, 1],
        value: (sums) => sums[LATE] / (sums[WOKEN] + sums[WOKEN + 1]),
      },
    ];
  }

  finish(findings: readonly Finding[]): Finding[] {
    const [gap] = findings;
    const reason = gap.estimate === null ? NO_CASES : "the gap is not above 0 by its interval";
    return findings.map((finding) =>
      finding.metric === "netReversibility" && !((gap.lower ?? 0) > 0) ? withheld(finding, reason) : finding,
    );
  }
}
