import { InputError } from "../../../kernel/input-error.js";
import type { TaskRecord } from "../../../records/task-record.js";
import { ClusterMean } from "../regression/cluster-mean.js";
import { fitMixed } from "../regression/mixed.js";
import { clusteredTest, testContrast } from "../regression/model.js";
import type { Analysis, StudyDesign, Test, TestResult } from "./test.js";

/** Reads each task's twins. A twin has passed if it got through `stage`. */
abstract class TwinAnalysis implements Analysis {
  constructor(private readonly stage: number) {}

  add(_: Float64Array, record?: TaskRecord): void {
    const { twin, passed } = (record as TaskRecord).claims;
    for (let row = 0; row < twin.length; row += twin[row] < 0 ? 1 : 2) {
      if (twin[row] >= 0) this.addPair(twin[row], +(passed[row] > this.stage), +(passed[row + 1] > this.stage));
    }
    this.endTask();
  }

  protected abstract addPair(pair: number, sound: number, unsound: number): void;
  protected abstract endTask(): void;
  abstract result(): TestResult | null;
}

/** A library pair's differences so far, over the study and within the open task. */
interface LibraryPair {
  size: number;
  sum: number;
  sizeInTask: number;
  sumInTask: number;
}

class RobustTwins extends TwinAnalysis {
  private readonly library = new Map<number, LibraryPair>();
  private readonly open: LibraryPair[] = [];
  private readonly byTask = new ClusterMean();
  private readonly byPair = new ClusterMean();
  private readonly byBoth = new ClusterMean();
  private count = 0;
  private total = 0;

  protected addPair(number: number, sound: number, unsound: number): void {
    const pair = this.library.get(number) ?? { size: 0, sum: 0, sizeInTask: 0, sumInTask: 0 };
    if (pair.size === 0) this.library.set(number, pair);
    if (pair.sizeInTask++ === 0) this.open.push(pair);
    pair.sumInTask += sound - unsound;
  }

  protected endTask(): void {
    const { count, total, byPair } = this;
    for (let pair = this.open.pop(); pair; pair = this.open.pop()) {
      this.byBoth.add(pair.sizeInTask, pair.sumInTask);
      if (pair.size > 0) byPair.add(pair.size, pair.sum, -1);
      pair.size += pair.sizeInTask;
      pair.sum += pair.sumInTask;
      byPair.add(pair.size, pair.sum);
      this.count += pair.sizeInTask;
      this.total += pair.sumInTask;
      pair.sizeInTask = pair.sumInTask = 0;
    }
    this.byTask.add(this.count - count, this.total - total);
  }

  result(): TestResult | null {
    const { count, total } = this;
    const ways = [this.byTask, this.byPair, this.byBoth].map((clusters) => clusters.read(count, total));
    // Twins that always fare alike show no difference.
    if (total === 0 && ways.every(({ variance }) => variance === 0)) return { estimate: 0, p: 1 };
    return clusteredTest(total / count, ways);
  }
}

class MixedTwins extends TwinAnalysis {
  private readonly passed: number[] = [];
  private readonly task: number[] = [];
  private readonly pair: number[] = [];
  private tasks = 0;

  protected addPair(pair: number, sound: number, unsound: number): void {
    this.passed.push(sound, unsound);
    this.task.push(this.tasks, this.tasks);
    this.pair.push(pair, pair);
  }

  protected endTask(): void {
    this.tasks++;
  }

  result(): TestResult | null {
    // Neighbours in the library meet in a task, so its order keeps the Hessian banded.
    const used = [...new Set(this.pair)].sort((a, b) => a - b);
    if (this.tasks < 2 || used.length < 2) return null;
    const ranks = new Map(used.map((pair, rank) => [pair, rank]));
    const outcome = Float64Array.from(this.passed);
    const fit = fitMixed({ outcome, columns: [outcome.map(() => 1), outcome.map((_, row) => 0.5 - (row % 2))] }, [
      { levels: this.tasks, level: Int32Array.from(this.task) },
      { levels: used.length, level: Int32Array.from(this.pair, (pair) => ranks.get(pair) as number) },
    ]);
    return fit && testContrast(fit, [0, 1]);
  }
}

function lastGate(test: string, { layout }: StudyDesign): number {
  if (!layout) throw new InputError(`the ${test} test reads the claims of each task, so it needs unit: tasks`);
  if (layout.twins === 0) throw new InputError(`the ${test} test needs twins, and the scenario plants none`);
  if (layout.gates.length === 0) throw new InputError(`the ${test} test needs a gate, and the scenario has none`);
  return Math.max(...layout.gates);
}

/** J, the true twins' pass rate less the false twins', with errors clustered by task and by library pair. */
export const twinsRobust: Test = {
  kind: "test",
  name: "twins-robust",
  description: "True twins' pass rate less false twins', with errors clustered by task and library pair",
  readsTwins: true,
  compile(_params, design) {
    const stage = lastGate("twins-robust", design);
    return () => new RobustTwins(stage);
  },
};

/** The log-odds ratio of passing, with random intercepts for task and library pair. It assumes one effect for all. */
export const twinsMixed: Test = {
  kind: "test",
  name: "twins-mixed",
  description: "Twins' log-odds ratio of passing, with random intercepts for task and library pair",
  readsTwins: true,
  scale: "log-odds",
  costly: true,
  fragile: true,
  compile(_params, design) {
    const stage = lastGate("twins-mixed", design);
    return () => new MixedTwins(stage);
  },
};
