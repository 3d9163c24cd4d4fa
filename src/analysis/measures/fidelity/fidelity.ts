import { InputError } from "../../../kernel/input-error.js";
import type { AccountRecord } from "../../../records/task-record.js";
import { combine } from "../combine.js";
import { type Measure, type MeasureExtension, type Quantity, rate } from "../measure.js";
import { Repairs } from "./repairs.js";
import { ClaimValue } from "./value.js";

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
  needs: ["accounts", "repairs"],
  compile({ replayed }, layout): Measure {
    if (layout.oracle) {
      throw new InputError("fidelity has no meaning under an oracle protocol, which reads every origin", ["measures"]);
    }
    const repairs = (replayed?.includes("repairGain") ?? true) ? [new Repairs(layout)] : [];
    return combine([new ClaimValue(layout, replayed), ...repairs, accountability]);
  },
};
