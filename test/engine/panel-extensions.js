/** Parts from a module, as a user would write them for a scenario with a panel. */
export default [
  {
    kind: "protocol",
    name: "unanimous",
    description: "Answers only if all the reporters agree",
    compile: () => ({
      decide({ reporters, votes, options }, out) {
        out.answer = votes.most === reporters.length ? votes.leader(0) : -1;
        out.probabilities.fill(1 / options);
      },
    }),
  },
  {
    kind: "protocol",
    name: "every-signal",
    description: "Adds up all the signals that it is shown, of two options",
    compile: () => ({
      decide({ likelihoods }, out) {
        out.answer = +(likelihoods.reduce((sum, value, at) => sum + (at % 2 ? value : -value), 0) > 0);
        out.probabilities.fill(0.5);
      },
    }),
  },
  {
    kind: "mechanism",
    name: "last-three",
    description: "Asks the last three agents, whoever was drawn",
    traits: () => ({ allowsPanel: true }),
    compile: () => ({
      attach: ({ record, phases }) => void phases.drawn.push(() => record.asked.fill(0).fill(1, -3)),
    }),
  },
  { kind: "mechanism", name: "unaware", description: "Declares no traits", compile: () => ({}) },
];
