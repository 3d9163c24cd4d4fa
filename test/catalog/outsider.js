// Extensions as a user would write them, importing nothing.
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
];
