import { run } from "dissensus";
import fc from "fast-check";
import { inverse, Matrix } from "ml-matrix";
import { describe, expect, test } from "vitest";
import { bayesian } from "../../dist/engine/updates/bayesian.js";
import { expectNear, simulate } from "../support.js";
import { opinions } from "./opinions.js";

const panel = (update, more = {}) => ({
  name: "rules",
  replicates: 20,
  tasks: { count: 1000, options: 2 },
  agents: [{ count: 4, accuracy: 0.7, update }],
  discussion: { turns: 1 },
  measures: ["accuracy"],
  ...more,
});
const few = { replicates: 2, tasks: { count: 20, options: 3 } };
const sum = (values) => values.reduce((total, value) => total + value, 0);

function expectSame(actual, expected) {
  expect(actual.flat()).toHaveLength(expected.flat().length);
  for (const [k, value] of expected.flat().entries()) expect(actual.flat()[k]).toBeCloseTo(value, 8);
}

describe("averaging", () => {
  test("one turn of degroot weighs speakers by prestige, and itself as an average one", async () => {
    const prestige = [1, 2, 5];
    const agents = prestige.map((value) => ({ accuracy: 0.6, prestige: value, update: "degroot" }));
    for (const { first, last } of await opinions(panel(null, { ...few, agents }))) {
      const rows = prestige.map((_, i) => prestige.map((value, j) => (i === j ? (sum(prestige) - value) / 2 : value)));
      const weights = new Matrix(rows.map((row) => row.map((value) => value / sum(row))));
      expectSame(last, weights.mmul(new Matrix(first)).to2DArray());
    }
  });

  test("friedkin-johnsen settles at s(I − (1 − s)W)⁻¹ times the first opinions", async () => {
    const update = { rule: "friedkin-johnsen", stubbornness: 0.3, selfWeight: 0.2 };
    const ring = Matrix.from1DArray(4, 4, [0.2, 0.4, 0, 0.4, 0.4, 0.2, 0.4, 0, 0, 0.4, 0.2, 0.4, 0.4, 0, 0.4, 0.2]);
    const limit = inverse(Matrix.eye(4).sub(ring.mul(0.7))).mul(0.3);
    for (const { first, last } of await opinions(
      panel(update, { ...few, topology: "ring", discussion: { turns: 70 } }),
    ))
      expectSame(last, limit.mmul(new Matrix(first)).to2DArray());
  });

  test("bounded-confidence follows Hegselmann and Krause's recursion on a line", async () => {
    const agents = [{ count: 8, accuracy: 0.7, update: { rule: "bounded-confidence", radius: 0.15 } }];
    const tasks = await opinions(
      panel(null, { replicates: 2, tasks: { count: 20 }, agents, discussion: { turns: 6 } }),
    );
    for (const { first, last } of tasks) {
      let line = first.map(([x]) => x);
      for (let turn = 0; turn < 6; turn++)
        line = line.map((x) => line.filter((y) => Math.abs(x - y) <= 0.15)).map((near) => sum(near) / near.length);
      expectSame(
        last.map(([x]) => x),
        line,
      );
    }
    expect(tasks.some(({ last }) => Math.abs(last[0][0] - last[1][0]) > 0.15)).toBe(true);
  });
});

describe("voter", () => {
  test("on a connected graph, an agent's stance wins in proportion to its degree", async () => {
    const update = { rule: "voter", selfWeight: 0.3 };
    const agents = [0.9, 0.5, 0.6, 0.4].map((accuracy) => ({ accuracy, update }));
    const edges = [1, 2, 3].flatMap((leaf) => [
      [0, leaf],
      [leaf, 0],
    ]);
    const more = { agents, replicates: 10, topology: { kind: "edges", edges }, discussion: { turns: 15 } };
    const row = await simulate(panel(null, more));
    expectNear(row("finalMemberAccuracy"), (3 * 0.9 + 0.5 + 0.6 + 0.4) / 6, { widest: 0.008 });
  });

  test("a weight on the truth multiplies the odds of taking it", async () => {
    const agents = [{ count: 3, accuracy: 0.6, update: { rule: "voter", truth: Math.log(3) } }];
    // Both of the others are right, or they disagree and the odds are 3 to 1.
    expectNear((await simulate(panel(null, { agents })))("finalMemberAccuracy"), 0.36 + 0.48 * 0.75);
  });
});

describe("choice", () => {
  test.each([0.8, 0, -0.8])("with a weight of %f on the truth, it is the Markov chain of its logit", async (truth) => {
    const [stay, share, present, turns] = [1.2, 2.5, truth ? 0.7 : undefined, 3];
    const states = Array.from({ length: 27 }, (_, k) => [k % 3, Math.floor(k / 3) % 3, Math.floor(k / 9)]);
    // Option 0 is the true one.
    const step = (from, agent, to) => {
      const others = from.filter((_, k) => k !== agent);
      const odds = [0, 1, 2].map((k) =>
        Math.exp(
          stay * (k === from[agent]) +
            (share * others.filter((o) => o === k).length) / 2 +
            (present ?? 0) * from.includes(k) +
            truth * (k === 0),
        ),
      );
      return odds[to] / sum(odds);
    };
    let chances = states.map((state) => state.reduce((all, own) => all * (own === 0 ? 0.6 : 0.2), 1));
    const agents = [{ count: 3, accuracy: 0.6, update: { rule: "choice", stay, share, present, truth } }];
    const row = await simulate(panel(null, { agents, tasks: { count: 1000, options: 3 }, discussion: { turns } }));
    expectNear(row("memberAccuracy"), 0.6);
    for (let turn = 0; turn < turns; turn++) {
      const before = chances;
      chances = states.map((to) =>
        sum(states.map((from, k) => to.reduce((all, o, i) => all * step(from, i, o), before[k]))),
      );
    }
    expectNear(row("finalMemberAccuracy"), sum(chances.filter((_, k) => states[k][0] === 0)));
  });

  test("an agent who hears nobody keeps its answer", async () => {
    const more = { ...few, topology: { kind: "edges", edges: [[0, 1]] } };
    for (const { first, last } of await opinions(panel({ rule: "choice", truth: 3 }, more)))
      expectSame(last[0], first[0]);
  });
});

describe("bayesian", () => {
  /** The chance of a list of choices under each truth, summed over every signal, with the posterior that follows. */
  function posterior(accuracies, options, choices, signal) {
    const all = Array.from({ length: options }, (_, k) => k);
    const given = (agent, said, truth) =>
      said === truth ? accuracies[agent] : (1 - accuracies[agent]) / (options - 1);
    const joint = all.map((truth) =>
      choices.reduce(
        (chance, chosen, agent) => {
          const ways = all.map((said) => {
            const beliefs = posterior(accuracies, options, choices.slice(0, agent), said);
            const best = all.filter((k) => beliefs[k] > Math.max(...beliefs) - 1e-11);
            return (given(agent, said, truth) * best.includes(chosen)) / best.length;
          });
          return chance * sum(ways);
        },
        given(choices.length, signal, truth),
      ),
    );
    return joint.map((chance) => chance / sum(joint));
  }

  test("it states the exact posterior, for any options and unequal predecessors", () => {
    const agent = fc.record({ accuracy: fc.constantFrom(0.55, 0.7, 0.7, 0.9), signal: fc.nat(5), coin: fc.nat(5) });
    const holds = (options, agents) => {
      const rule = bayesian.compile({}, { options });
      const accuracies = agents.map(({ accuracy }) => accuracy);
      const none = new Float64Array(options);
      const choices = [];
      for (const [position, { signal, coin }] of agents.entries()) {
        const heard = choices.map((stance, speaker) => ({ speaker, stance }));
        const own = none.map((_, k) => Number(k === signal % options));
        const view = { agent: position, turn: 0, signal: own, origins: none, repeats: none, accuracies, heard };
        const logOdds = none.slice();
        rule.revise({ ...view, copyWeight: 0, overconfidence: 1 }, { logOdds });
        const odds = [...logOdds].map(Math.exp);
        expectSame(
          odds.map((value) => value / sum(odds)),
          posterior(accuracies, options, choices, signal % options),
        );
        const best = [...odds.keys()].filter((k) => odds[k] === Math.max(...odds));
        choices.push(best[coin % best.length]);
      }
    };
    const agents = fc.array(agent, { minLength: 2, maxLength: 4 });
    fc.assert(fc.property(fc.integer({ min: 2, max: 3 }), agents, holds), { seed: 1, numRuns: 100 });
  });

  test("after a blind start and one turn, each is as right as a vote of all", async () => {
    const agents = [{ count: 3, accuracy: 0.7, update: "bayesian" }];
    expectNear((await simulate(panel(null, { agents })))("finalMemberAccuracy"), 0.7 ** 3 + 3 * 0.7 ** 2 * 0.3);
  });
});

test("a key that the rule does not read is refused", async () => {
  const sweeping = (path) => run(panel("degroot", { ...few, sweep: { [path]: [0.1, 0.9] } }), { workers: 1 });
  await expect(sweeping("agents.0.conformity")).rejects.toThrow(/does not read conformity/);
  await expect(sweeping("agents.0.update.radius")).rejects.toThrow(/radius/);
  const silent = panel("choice", { discussion: { turns: 0 }, sweep: { "agents.0.update.truth": [0, 1] } });
  await expect(run(silent, { workers: 1 })).rejects.toThrow(/no messages hold stances/);
});
