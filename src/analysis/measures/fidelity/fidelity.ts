import { InputError } from "../../../kernel/input-error.js";
import type { Terms } from "../../../kernel/term.js";
import type { AccountRecord } from "../../../records/task-record.js";
import { combine } from "../combine.js";
import { type Measure, type MeasureExtension, type Quantity, rate } from "../measure.js";
import { BOTTLENECK_METRICS } from "./conclusions.js";
import { REPAIR_METRICS, Repairs } from "./repairs.js";
import { ClaimValue, VALUE_METRICS } from "./value.js";

const ACCOUNT_METRICS: Terms = {
  sourced: { title: "share of claims sourced", description: "The share of stated claims whose source is on record" },
  attributed: {
    title: "share of changes attributed",
    description: "The share of changes of answer whose author is on record",
  },
  reasoned: {
    title: "share of exclusions explained",
    description: "The share of excluded claims whose gate, rule and score are on record",
  },
  appealable: {
    title: "share of exclusions appealable",
    description: "The share of excluded claims whose source and reason are on record, and whose author has a veto",
  },
};

const ENTRIES: (keyof AccountRecord)[] = [
  "claims",
  "sourced",
  "edits",
  "attributed",
  "exclusions",
  "reasoned",
  "appealable",
];

function share(metric: keyof AccountRecord, among: keyof AccountRecord): Quantity {
  return { metric, reason: `there were no ${among}`, ...rate(ENTRIES.indexOf(metric), ENTRIES.indexOf(among)) };
}

/** How much of what happened can be traced afterwards. It says nothing of accuracy. */
const accountability: Measure = {
  size: ENTRIES.length,
  add({ accounts }, sums): void {
    for (let k = 0; k < ENTRIES.length; k++) sums[k] += accounts[ENTRIES[k]];
  },
  quantities: () => [
    share("sourced", "claims"),
    share("attributed", "edits"),
    share("reasoned", "exclusions"),
    share("appealable", "exclusions"),
  ],
};

export const fidelity: MeasureExtension = {
  kind: "measure",
  name: "fidelity",
  description: "The value that the group realises, what it loses, and at which stage",
  metrics: { ...VALUE_METRICS, ...BOTTLENECK_METRICS, ...REPAIR_METRICS, ...ACCOUNT_METRICS },
  needs: ["accounts", "repairs"],
  compile({ replayed }, layout): Measure {
    if (layout.oracle) {
      throw new InputError("fidelity has no meaning under an oracle protocol, which reads every origin", ["measures"]);
    }
    const repairs = (replayed?.includes("repairGain") ?? true) ? [new Repairs(layout)] : [];
    return combine([new ClaimValue(layout, replayed), ...repairs, accountability]);
  },
};
