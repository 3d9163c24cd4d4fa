// toll.js: use it as mechanisms: { toll: { amount: 2 } } and measures: [accuracy, tolls]
const toll = {
  kind: "mechanism",
  name: "toll",
  description: "Charges a toll on some tasks",
  params: (z) => ({
    amount: z.number().min(0).default(1).meta({ title: "price of a toll", description: "What a toll costs" }),
    chance: z.number().min(0).max(1).default(0.5).describe("The chance that a task is charged"),
  }),
  noEffect: [
    {
      paths: /^mechanisms\.toll\.amount/,
      when: ({ mechanisms }) => mechanisms.toll.chance === 0,
      reason: "no task is charged",
    },
  ],
  draws: ["charged"],
  sentence: (value) => `Some tasks are charged a toll of ${value("mechanisms.toll.amount")}.`,
  compile: ({ amount, chance }, { draws }) => ({
    attach(task) {
      task.phases.closed.push(() => {
        if (draws.charged.uniform(task.item, 0) >= chance) return;
        task.record.cost += amount;
        task.record.mechanisms.toll = amount;
      });
    },
  }),
};

const tolls = {
  kind: "measure",
  name: "tolls",
  compile: () => ({
    size: 2,
    add({ mechanisms }, sums) {
      sums[0]++;
      sums[1] += mechanisms.toll ?? 0;
    },
    quantities: () => [{ metric: "tollPaid", range: [0, Infinity], value: ([tasks, paid]) => paid / tasks }],
  }),
};

export default [toll, tolls];
