import { describe, expect, test } from "vitest";
import { expectNear, scratch, simulate } from "../../support.js";
import { again, keep } from "./ledger-support.ts";

const AGENTS = [
  { name: "a", accuracy: 0.8, price: 5, abstain: 0 },
  { name: "b", accuracy: 0.55, price: 0.5, abstain: 0.2 },
  { name: "c", accuracy: 0.6, price: 1, abstain: 0.1 },
  { name: "d", accuracy: 0.45, price: 1, abstain: 0 },
];
const WORLD = { replicates: 20, tasks: { count: 2000, options: 3 }, agents: AGENTS, measures: ["accuracy"] };
const SMALL = { ...WORLD, replicates: 2, tasks: { count: 50, options: 3 } };
const OPTIONS = [0, 1, 2];
const sum = (values) => values.reduce((total, value) => total + value, 0);
const matrixOf = ({ accuracy }) =>
  OPTIONS.map((truth) => OPTIONS.map((own) => (own === truth ? accuracy : (1 - accuracy) / 2)));

/** The mean of `value(answers, truth)` over every way in which independent agents can answer. A blank is −1. */
function meanOver(value, matrices = AGENTS.map(matrixOf)) {
  const from = (answers, truth) => {
    if (answers.length === AGENTS.length) return value(answers, truth);
    const { abstain } = AGENTS[answers.length];
    const given = matrices[answers.length][truth].map((chance, own) => chance * from([...answers, own], truth));
    return abstain * from([...answers, -1], truth) + (1 - abstain) * sum(given);
  };
  return sum(OPTIONS.map((truth) => from([], truth))) / 3;
}
const totals = (answers, asked, weights) =>
  OPTIONS.map((own) => sum(asked.map((k) => (answers[k] === own ? weights[k] : 0))));
function credit(scores, truth) {
  const top = Math.max(...scores);
  const leaders = OPTIONS.filter((own) => scores[own] > top * (1 - 1e-9));
  return leaders.includes(truth) ? 1 / leaders.length : 0;
}
const named = (values) => Object.fromEntries(AGENTS.map(({ name }, k) => [name, values[k]]));

describe("fixed weights", () => {
  test.each([
    [
      [3, 1, 1.5, 0.2],
      [3, 1, 1.5, 0.2],
    ],
    // 0.1 + 0.2 is not 0.3 in floating point.
    [
      [0.3, 0.1, 0, 0.2],
      [3, 1, 0, 2],
    ],
    [
      [0, 1, 0, 0],
      [0, 1, 0, 0],
    ],
  ])("%j agree with an enumeration", async (given, exact) => {
    const row = await simulate({ ...WORLD, decision: { protocol: "weighted", weights: named(given) } });
    expectNear(
      row("accuracy"),
      meanOver((answers, truth) => credit(totals(answers, [0, 1, 2, 3], exact), truth)),
    );
  });

  test("that are equal are the majority, on a panel too", async () => {
    const world = { ...SMALL, panel: { size: 2 } };
    const weighted = await simulate({ ...world, decision: { protocol: "weighted", weights: named([2, 2, 2, 2]) } });
    expect(weighted("accuracy")).toEqual((await simulate(world))("accuracy"));
  });

  test("a dropped group's name does not stand for an agent who is named like a member", async () => {
    const agents = [{ name: "gpt", count: 0 }, { name: "gpt-4" }];
    const under = (weights) => simulate({ ...SMALL, agents, decision: { protocol: "weighted", weights } });
    await expect(under({ gpt: 1 })).rejects.toThrow(/no entry for the agent "gpt-4"/);
    await expect(under({ "gpt-4": 1, other: 1 })).rejects.toThrow(/no agent or group "other"/);
    await under({ gpt: 1, "gpt-4": 1 });
  });
});

describe("a cascade", () => {
  test.each([
    [
      {},
      [
        [1, 2],
        [0, 3],
      ],
    ],
    [{ stages: [["b"], ["d"], ["a"]], lead: 1 }, [[1], [3], [0]]],
    [{ stages: [["b", "d"], ["c"], ["a"]], weights: named([2.5, 1, 1.2, 0.5]) }, [[1, 3], [2], [0]]],
  ])("%j has the cost and accuracy of an enumeration", async (keys, stages) => {
    function askedOn(answers) {
      const asked = [];
      for (const stage of stages) {
        asked.push(...stage);
        const [most, next] = totals(answers, asked, [1, 1, 1, 1]).sort((x, y) => y - x);
        if (most - next >= (keys.lead ?? 2)) break;
      }
      return asked;
    }
    const weights = Object.values(keys.weights ?? [1, 1, 1, 1]);
    const row = await simulate({ ...WORLD, decision: { protocol: "cascade", ...keys } });
    expectNear(
      row("accuracy"),
      meanOver((answers, truth) => credit(totals(answers, askedOn(answers), weights), truth)),
    );
    expectNear(
      row("cost"),
      meanOver((answers) => sum(askedOn(answers).map((k) => AGENTS[k].price))),
      { widest: 0.01 },
    );
  });

  test.each([
    [{ budget: 7 }, /7.5 if all are asked/],
    [{ panel: { size: 2 } }, /a panel/],
    [{ discussion: { turns: 1 } }, /a discussion/],
    [{ discussion: { blind: false } }, /blind/],
    [{ topology: "relay" }, /topology relay/],
    [{ evidence: { readings: 1 }, gates: { review: {} } }, /review gate/],
    [{ evidence: { readings: 1 }, agents: [{ count: 3, veto: true }] }, /mechanism vetoes/],
    [{ safeguards: { dissenter: true } }, /mechanism safeguards/],
    [{ decision: { protocol: "cascade", stages: [["a"], ["a"]] } }, /second time/],
    [{ decision: { protocol: "router", routes: [{ protocol: "cascade" }] } }, /asks only some/],
    [{ decision: {}, sites: { own: { agents: ["a"], protocol: "cascade" } } }, /cannot decide by cascade/],
  ])("is refused beside %j", async (changes, reason) => {
    await expect(simulate({ ...SMALL, decision: { protocol: "cascade" }, ...changes })).rejects.toThrow(reason);
  });

  test("of a user's own pays for those whom it names, and is checked", async () => {
    const under = (asked) => {
      const decide = "decide(view, out) { out.answer = view.stances[2]; out.probabilities.fill(1 / 3); }";
      const text = `export default [{ kind: "protocol", name: "own", compile: () => ({ asks: () => ${asked}, ${decide} }) }];`;
      return simulate(
        { ...SMALL, decision: { protocol: "own" } },
        { modules: [scratch({ "own.mjs": text })("own.mjs")] },
      );
    };
    expect((await under("[2, 1]"))("cost").estimate).toBe(1.5);
    await expect(under("[9]")).rejects.toThrow(/what asks returns/);
  });
});

describe("dawid-skene", () => {
  const posterior = (matrices, prior) => (answers, truth) =>
    credit(
      OPTIONS.map((own) => answers.reduce((p, said, k) => (said < 0 ? p : p * matrices[k][own][said]), prior[own])),
      truth,
    );

  test("with given matrices and a prior agrees with an enumeration", async () => {
    const given = AGENTS.map(matrixOf).with(0, [
      [1, 6, 1],
      [2, 20, 2],
      [3, 1, 4],
    ]);
    const scaled = given.map((rows) => rows.map((row) => row.map((entry) => entry / sum(row))));
    const row = await simulate({
      ...WORLD,
      decision: { protocol: "dawid-skene", confusions: named(given), prior: [1, 2, 4] },
    });
    expectNear(row("accuracy"), meanOver(posterior(scaled, [1, 2, 4])));
  });

  test("learns enough without truths to decide as the true matrices do", async () => {
    const confusion = [
      [0, 9, 1],
      [1, 0, 9],
      [9, 1, 0],
    ];
    const matrices = AGENTS.map(({ accuracy }) =>
      confusion.map((row, truth) => row.map((pull, own) => (own === truth ? accuracy : ((1 - accuracy) * pull) / 10))),
    );
    const row = await simulate({
      ...WORLD,
      tasks: { ...WORLD.tasks, confusion },
      decision: { protocol: "dawid-skene" },
    });
    expectNear(row("accuracy"), meanOver(posterior(matrices, [1, 1, 1]), matrices));
  });

  test("on a panel of one follows that agent", async () => {
    const world = { ...SMALL, agents: [{ count: 5 }], panel: { size: 1 } };
    const row = await simulate({ ...world, decision: { protocol: "dawid-skene" } });
    expect(row("accuracy")).toEqual((await simulate(world))("accuracy"));
  });

  test("learns beside the benchmark of a site", async () => {
    await simulate({ ...SMALL, decision: { protocol: "dawid-skene" }, sites: { own: { agents: ["a", "b"] } } });
  });

  test("refuses a matrix of the wrong size", async () => {
    const decision = { protocol: "dawid-skene", confusions: { a: [[1, 1, 1]] } };
    await expect(simulate({ ...SMALL, decision })).rejects.toThrow(/1 rows for 3 options/);
  });
});

test.each([
  { protocol: "cascade" },
  { protocol: "dawid-skene" },
  { protocol: "weighted", weights: { ...named([3, 1, 2, 1]), gone: 1 } },
])("a ledger gives the decisions of %j again", async (decision) => {
  const { file, tasks } = await keep({ ...SMALL, agents: [...AGENTS, { name: "gone", count: 0 }], decision });
  expect(await again(file)).toMatchObject({ same: tasks.length });
});
