import { expect, test } from "vitest";
import { fitDawidSkene } from "../../dist/stats/dawid-skene.js";

const PRIOR = [0.3, 0.7];
const MATRICES = [
  [
    [0.9, 0.1],
    [0.3, 0.7],
  ],
  [
    [0.6, 0.4],
    [0.1, 0.9],
  ],
  [
    [0.8, 0.2],
    [0.2, 0.8],
  ],
];

test("answers in their exact proportions give back the model, and a silent agent gets the pooled matrix", () => {
  const items = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((pattern) => {
    const answers = [0, 1, 2].map((agent) => (pattern >> agent) & 1);
    const [first, second] = PRIOR.map((prior, truth) =>
      answers.reduce((p, own, k) => p * MATRICES[k][truth][own], prior),
    );
    return Array(Math.round(10_000 * (first + second))).fill({ agents: [0, 1, 2, 3], answers: [...answers, -1] });
  });
  const { prior, confusions } = fitDawidSkene(items, 4, 2);
  const pooled = [0, 1, 2, 3].map((at) => MATRICES.reduce((sum, matrix) => sum + matrix.flat()[at] / 3, 0));
  const wanted = [...PRIOR, ...MATRICES.flat(2), ...pooled];
  for (const [k, value] of [...prior, ...confusions.flat(2)].entries()) expect(value).toBeCloseTo(wanted[k], 2);
});

test("with no answers, an agent is taken to be better than chance", () => {
  const { prior, confusions } = fitDawidSkene([{ agents: [0], answers: [-1] }], 1, 2);
  expect(prior).toEqual([0.5, 0.5]);
  expect(confusions[0][0][0]).toBeGreaterThan(confusions[0][0][1]);
});
