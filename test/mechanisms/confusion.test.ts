import { run } from "dissensus";
import { expect, test } from "vitest";
import { rootsOf } from "../../dist/engine/address.js";
import { openingState, runTask } from "../../dist/engine/run-task.js";
import { Task } from "../../dist/engine/task.js";
import { AS_RUN } from "../../dist/records/intervention.js";
import { setUp } from "../../dist/session/setup.js";
import { sample } from "../engine/drive.ts";
import { expectNear } from "../support.ts";

const MATRIX = [
  [0, 6, 3, 1],
  [1, 0, 0, 0],
  [2, 2, 0, 2],
  [0.1, 0.45, 0.45, 0],
];
const world = (confusion, rest = {}) => ({
  tasks: { options: 4, difficultySd: 0.5, confusion },
  agents: [{ accuracy: 0.3 }, { accuracy: 0.6 }, { accuracy: 0.15 }],
  correlation: 0.4,
  ...rest,
});

async function firstAnswers(scenario, count) {
  const { design, plans } = await setUp(scenario, {});
  const task = new Task(plans.plan(design.cell(0).scenario));
  const roots = rootsOf(1);
  const state = openingState(task.plan, roots, 0);
  return Array.from({ length: count }, (_, index) => {
    const { truth, firstStances } = runTask(task, state, { roots, replicate: 0, round: 0, task: index }, AS_RUN);
    return { truth, stances: [...firstStances] };
  });
}

test.each([{}, { panel: { size: 2 } }])("a wrong answer has its row's chances, with %j", async (rest) => {
  const tasks = await firstAnswers(world(MATRIX, rest), 60_000);
  for (const [truth, row] of MATRIX.entries()) {
    const total = row.reduce((sum, entry) => sum + entry);
    for (const agent of [0, 1, 2]) {
      const given = tasks.filter((task) => task.truth === truth).map(({ stances }) => stances[agent]);
      const wrong = given.filter((stance) => stance !== truth && stance >= 0);
      for (const [option, entry] of row.entries()) {
        const [share, chance] = [wrong.filter((stance) => stance === option).length / wrong.length, entry / total];
        expect(Math.abs(share - chance)).toBeLessThanOrEqual(4 * Math.sqrt((chance * (1 - chance)) / wrong.length));
      }
    }
  }
});

test("who is right stays the same on every task, and an even matrix changes no answer", async () => {
  const even = MATRIX.map((row, truth) => row.map((_, option) => (option === truth ? 0 : 0.1)));
  const [plain, confused, same] = await Promise.all(
    [undefined, MATRIX, even].map((own) => firstAnswers(world(own), 3000)),
  );
  const right = (tasks) => tasks.map(({ truth, stances }) => stances.map((stance) => stance === truth));
  expect(right(confused)).toEqual(right(plain));
  expect(same).toEqual(plain);
});

test("independent agents share a wrong answer with the sum of the squared chances", async () => {
  const confusion = [
    [0, 4, 1],
    [1, 0, 4],
    [4, 1, 0],
  ];
  const row = await sample({ tasks: { options: 3, confusion }, agents: [{ count: 4, accuracy: 0.5 }] });
  expectNear(row("sameWrong"), 0.8 ** 2 + 0.2 ** 2);
});

test.each([
  [
    {
      tasks: {
        confusion: [
          [0, 1],
          [1, 0],
        ],
      },
    },
    /three or more options/,
  ],
  [world(MATRIX.slice(1)), /3 rows for 4 options/],
  [world(MATRIX.with(1, [1, 0, 1])), /3 entries for 4 options/],
  [world(MATRIX.with(1, [1, 1, 1, 1])), /diagonal/],
  [world(MATRIX.with(1, [0, 0, 0, 0])), /an entry above 0/],
  [world(MATRIX, { decision: { protocol: "bayes" } }), /an oracle/],
])("a faulty use is refused: %#", async (scenario, message) => {
  await expect(run(scenario, { workers: 1 })).rejects.toThrow(message);
});
