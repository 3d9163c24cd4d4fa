// Extensions as a user would write them. These kinds need nothing from the package.
import { isMainThread } from "node:worker_threads";

export default [
  {
    kind: "gate",
    name: "squared",
    params: (z) => ({ of: z.string() }),
    compile({ of }, context) {
      const column = context.column(of);
      return { score: (claim) => claim.feature(column) ** 2 };
    },
  },
  {
    kind: "gate",
    name: "broken",
    compile: () => ({ score: (_, draw) => (draw.uniform() < 0.001 ? undefined : 1) }),
  },
  {
    kind: "topology",
    name: "pairs",
    compile: (_, { agents }) => ({ reporters: [1], listeners: () => agents.map((_name, agent) => [agent ^ 1]) }),
  },
  {
    kind: "protocol",
    name: "last",
    compile: () => ({
      decide({ stances, options }, out) {
        out.answer = stances.at(-1);
        out.probabilities.fill(1 / options);
      },
    }),
  },
  {
    kind: "strategy",
    name: "creep",
    compile: () => ({
      move(shift, _verdicts, rate) {
        shift[0] += rate;
      },
    }),
  },
  {
    kind: "measure",
    name: "truths",
    compile: () => ({
      size: 2,
      add({ truth }, sums) {
        sums[0]++;
        sums[1] += truth;
      },
      quantities: () => [{ metric: "meanTruth", range: [0, 3], value: (sums) => sums[1] / sums[0] }],
    }),
  },
  {
    kind: "outcome",
    name: "unanimous",
    compile: () => ({
      scale: "binary",
      value: ({ firstStances }) => +firstStances.every((stance) => stance === firstStances[0]),
    }),
  },
  {
    kind: "test",
    name: "first-row",
    compile: () => () => {
      let estimate;
      return {
        add([control, treatment]) {
          estimate ??= treatment - control;
        },
        result: () => ({ estimate, p: estimate > 0 ? 0 : 1 }),
      };
    },
  },
  {
    kind: "mechanism",
    name: "rent",
    used: ({ name }) => name === "rented",
    compile: () => ({
      init({ mechanisms }) {
        mechanisms.rent = 10;
      },
      attach(task) {
        task.phases.closed.push(() => {
          // The rent shows that a worker played the task.
          if (!isMainThread) task.record.cost += task.state.mechanisms.rent;
        });
      },
      update({ mechanisms }) {
        mechanisms.rent *= 2;
      },
    }),
  },
];
