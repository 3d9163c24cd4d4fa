// A typed extension: the share of tasks that were played on a worker thread.
import { isMainThread } from "node:worker_threads";
import type { MeasureExtension, Quantity } from "dissensus";

const onWorkers: Quantity = { metric: "onWorkers", range: [0, 1], value: ([tasks, away]) => away / tasks };

export default {
  kind: "measure",
  name: "threads",
  byDefault: () => true,
  compile: () => ({
    size: 2,
    add(_record, sums) {
      sums[0]++;
      sums[1] += Number(!isMainThread);
    },
    quantities: () => [onWorkers],
  }),
} satisfies MeasureExtension;
