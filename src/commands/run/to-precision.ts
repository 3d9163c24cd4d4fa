import { mostBlocks } from "../../experiment/blocks.js";
import type { PrecisionSettings } from "../../scenario/run-schema.js";
import { cellRun, type Run, type SimulatedCell, simulateRuns } from "../../session/cells.js";
import type { Failures } from "../../session/failures.js";
import type { Session } from "../../session/session.js";
import { countSums, MOST_SUMS } from "../../session/sizes.js";
import { GrowingCell, nextLook, type PrecisionRow, precisionRows } from "./precision.js";
import type { Questions } from "./questions.js";

/** Enough cells at a time to keep the threads busy between looks. */
const WAVE_CELLS = 64;

/** Cells that are compared with each other, and so go on until all are precise enough. */
type Family = (Run & { readonly growing: GrowingCell })[];

/** Yields each cell as it stops, which is not in their order, with how precise it came out. */
export async function* simulateToPrecision(
  session: Session,
  questions: Questions,
  failures: Failures,
): AsyncGenerator<SimulatedCell & { achieved?: PrecisionRow }> {
  const { replicates: batch, precision } = session.design.resolved;
  const settings = precision as PrecisionSettings;
  const limit = settings.maxReplicates;
  let [stopped, shown] = [0, 0];
  for (let open of waves(session, questions, settings)) {
    for (let first = 0, end = batch; open.length > 0; first = end, end = nextLook(end, batch, limit)) {
      const runs = open.flat().map((run) => {
        const blocks = Math.min(end - first, questions.mostBlocks, mostBlocks(run.scenario));
        const partition = { unit: "replicate", first, units: end - first, blocks } as const;
        return { ...run, failures, onProgress: undefined, partition };
      });
      for await (const simulated of simulateRuns(session, runs)) simulated.run.growing.add(simulated);

      const going: Family[] = [];
      let partly = 0;
      for (const family of open) {
        const cells = family.map(({ growing }) => growing.simulated);
        const reference = cells.find(({ cell }) => questions.referenceOf?.(cell.index) === cell.index);
        const rows = precisionRows(cells, reference, settings);
        if (end < limit && rows.some(({ status }) => status === "limit")) {
          going.push(family);
          const needed = rows.reduce(
            (most, row) => Math.max(most, end * ((row.achieved ?? Infinity) / row.wanted) ** 2),
            0,
          );
          partly += (cells.length * end) / Math.min(limit, needed);
          continue;
        }
        stopped += cells.length;
        for (const simulated of cells)
          yield { ...simulated, achieved: rows.find(({ cell }) => cell === simulated.cell.values) };
      }
      open = going;
      shown = Math.max(shown, (stopped + partly) / questions.sweep.count);
      session.progress(shown);
    }
  }
}

/** Yields the families, as many at a time as memory allows. The grouping does not depend on the number of workers. */
function* waves(session: Session, questions: Questions, settings: PrecisionSettings): Generator<Family[]> {
  let wave: Family[] = [];
  let sums = 0;
  for (const indices of familiesOf(questions)) {
    const runs = indices.map((index) => cellRun(session.design.cell(index), session));
    wave.push(runs.map((run) => ({ ...run, growing: new GrowingCell(questions.mostBlocks) })));
    for (const { scenario } of runs)
      sums += countSums({ ...scenario, replicates: settings.maxReplicates }, session.plans);
    if (wave.flat().length < WAVE_CELLS && sums < MOST_SUMS / 10) continue;
    yield wave;
    [wave, sums] = [[], 0];
  }
  yield wave;
}

/** The cells of each family, in the order of their first ones. A list of all would be large, so they are linked. */
function* familiesOf({ sweep, referenceOf = (index) => index }: Questions): Generator<number[]> {
  const firsts = new Int32Array(sweep.count).fill(-1);
  const next = new Int32Array(sweep.count);
  for (let index = sweep.count - 1; index >= 0; index--) {
    const reference = referenceOf(index);
    next[index] = firsts[reference];
    firsts[reference] = index;
  }
  for (let first = 0; first < sweep.count; first++) {
    if (firsts[referenceOf(first)] !== first) continue;
    const family = [];
    for (let index = first; index >= 0; index = next[index]) family.push(index);
    yield family;
  }
}
