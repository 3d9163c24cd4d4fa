import { mostBlocks, partitionOf } from "../../experiment/blocks.js";
import type { Plans } from "../../experiment/plans.js";
import { InputError, under } from "../../kernel/input-error.js";
import type { Axis } from "../../scenario/axes.js";
import type { Design } from "../../scenario/design.js";
import type { Scenario } from "../../scenario/schema.js";
import { expandSweep, type Sweep } from "../../scenario/sweep.js";
import { blankCell } from "../../session/cells.js";
import { checkSums, countSums, gigabytes, MOST_SUMS } from "../../session/sizes.js";
import { referenceFinder } from "./contrasts.js";
import { chosenRow } from "./rows.js";

/** With fewer replicates in a batch, too many runs would stop on a standard error that came out small by chance. */
const LEAST_BATCH = 20;
/** What a cell in memory takes beside its sums, in numbers: its scenario, plan and measures. */
const CELL_NUMBERS = 4000;

/** What a run is asked besides its summary. */
export interface Questions {
  readonly sweep: Sweep;
  readonly precise: boolean;
  readonly referenceOf?: (index: number) => number;
  readonly sensitivity?: Axis;
  /** Cells that are compared must be cut alike, so none has more blocks than this. */
  readonly mostBlocks: number;
}

/** The checks of one cell. */
export function checkRun(scenario: Scenario, plans: Plans): void {
  const { precision, replicates, contrast } = scenario;
  checkSums(precision ? { ...scenario, replicates: precision.maxReplicates } : scenario, plans);
  if (!precision) return;
  if (replicates < LEAST_BATCH) {
    throw new InputError(`is the first batch of a run to a precision, so must be at least ${LEAST_BATCH}`, [
      "replicates",
    ]);
  }
  under(["precision"], () => {
    if ((precision.se === undefined) === (precision.halfWidth === undefined)) {
      throw new InputError("takes one of se and halfWidth");
    }
    if (precision.maxReplicates < replicates) {
      throw new InputError(`must be at least replicates, ${replicates}`, ["maxReplicates"]);
    }
    if (precision.of === "contrasts" && !contrast) throw new InputError("there is no contrast section", ["of"]);
    chosenRow(blankCell(scenario, plans), precision);
  });
}

/** The checks of the cells together. */
export function questionsOf(design: Design, plans: Plans): Questions {
  const { sweep: section, contrast, precision } = design.resolved;
  const sweep = expandSweep(section);
  const sensitivity = sweep.axes.find(({ indicesOf }) => indicesOf);
  const fixed = precision ? /^(contrast|precision|replicates)(\.|$)/ : /^(contrast|precision)(\.|$)/;
  const swept = sweep.axes.flatMap(({ paths }) => paths).find((path) => fixed.test(path));
  if (swept) throw new InputError("cannot be swept: it says how all the cells are run", ["sweep", swept]);
  if (sensitivity && precision) throw new InputError("does not go with sweep.sensitivity", ["precision"]);
  const referenceOf = contrast && under(["contrast", "against"], () => referenceFinder(sweep, contrast.against));

  let most = Number.POSITIVE_INFINITY;
  const cuts: string[] = [];
  // Nearly all cells are cut alike, and share one text.
  const texts = new Map<string, string>();
  const familySums = new Float64Array(precision && contrast ? sweep.count : 0);
  for (let index = 0; index < sweep.count && (contrast || sensitivity); index++) {
    const { scenario } = design.cell(index);
    const { unit, units } = partitionOf(plans.plan(scenario));
    const cut = `${units} ${unit}${units === 1 ? "" : "s"}`;
    if (!texts.has(cut)) texts.set(cut, cut);
    cuts.push(texts.get(cut) ?? cut);
    if (precision && referenceOf) {
      const sums = countSums({ ...scenario, replicates: precision.maxReplicates }, plans);
      familySums[referenceOf(index)] += sums + CELL_NUMBERS;
    }
    most = Math.min(most, mostBlocks(scenario));
    const choice = sensitivity?.indicesOf;
    if (choice) under(["sweep", "sensitivity"], () => chosenRow(blankCell(scenario, plans), choice));
  }
  const largest = familySums.reduce((a, b) => Math.max(a, b), 0);
  if (largest > MOST_SUMS) {
    const cause = `cells with one reference go on together, and would take ${gigabytes(largest)}; the limit is 1 GB`;
    throw new InputError(`${cause}. Give fixed replicates, or contrast fewer cells with each reference`, ["precision"]);
  }
  cuts.forEach((cut, index) => {
    for (const other of [referenceOf?.(index), sensitivity && sweep.moved(index, sensitivity, 0)]) {
      if (other === undefined || cuts[other] === cut) continue;
      const cause = `cell ${index} rests on ${cut} and cell ${other} on ${cuts[other]}`;
      throw new InputError(`${cause}; to be compared they take the same number, 2 or more`, ["replicates"]);
    }
  });
  return { sweep, precise: precision !== undefined, referenceOf, sensitivity, mostBlocks: most };
}
