// Zollman's bandit learners, for zollman.yaml. Option 0 is an arm known to pay half the time. Option 1 is a new arm that
// pays `edge` more often, though for all that the agents know it may pay `edge` less often. A round is one experiment.

const bandit = {
  kind: "update",
  name: "bandit",
  description: "Pulls the arm that it thinks better, and learns from its own results and its neighbours'",
  ignores: ["accuracy", "conformity", "overconfidence", "copyWeight"],
  params: (z) => ({
    edge: z.number().gt(0).max(0.2).default(0.001).describe("How much more often than half the new arm pays"),
    pulls: z.int().min(30).default(1000).describe("Pulls in one experiment"),
  }),
  compile({ edge, pulls }) {
    const pays = 0.5 + edge;
    const logit = (p) => Math.log(p / (1 - p));
    // With this many pulls, the number of wins is close to normal.
    const wins = (draw) => Math.round(pulls * pays + Math.sqrt(pulls * pays * (1 - pays)) * draw.normal());
    return {
      // An agent remembers its log-odds that the new arm is better. Its first credence is uniform.
      init: (_, draw) => [logit(draw.uniform())],
      revise({ turn, memory, logOdds, heard }, out, draw) {
        if (turn === 0) {
          // It names the arm that it pulled, and states what the result alone would show. The old arm shows nothing.
          out.stance = Number(memory[0] > 0);
          if (out.stance === 1) out.logOdds[1] = (2 * wins(draw) - pulls) * logit(pays);
          return;
        }
        out.logOdds[1] = memory[0] + logOdds[1];
        for (const { probabilities } of heard) out.logOdds[1] += Math.log(probabilities[1] / probabilities[0]);
      },
      learn(memory, _, last) {
        memory[0] = last.logOdds[1];
      },
    };
  },
};

// Once nobody pulls the new arm, nothing more is learnt of it. That seldom happens after a few hundred rounds.
const betterArm = {
  kind: "measure",
  name: "better-arm",
  description: "The share of communities that have not given up the better arm",
  metrics: {
    betterArm: {
      title: "share keeping the better arm",
      description: "The share of communities in which some agent still chooses the better arm",
    },
  },
  compile: () => ({
    size: 2,
    add({ finalStances }, sums) {
      sums[0]++;
      sums[1] += Number(finalStances.includes(1));
    },
    quantities: () => [
      { metric: "betterArm", range: [0, 1], value: ([all, kept]) => kept / all, trials: ([all]) => all },
    ],
  }),
};

export default [bandit, betterArm];
