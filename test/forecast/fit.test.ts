import { readFileSync } from "node:fs";
import { calibrate, exportLogs } from "dissensus";
import seedrandom from "seedrandom";
import { expect, test } from "vitest";
import { readLog } from "../../dist/analysis/logs/read-log.js";
import { standingPolls } from "../../dist/analysis/logs/standing.js";
import { likeliestChoice } from "../../dist/calibration/choice-likelihood.js";
import { fitPolls } from "../../dist/calibration/fit.js";
import { shrinkAccuracies } from "../../dist/calibration/shrinkage.js";
import { mean } from "../../scripts/pilots/real.js";
import { gridLog, pilotLog, save } from "../analysis/logs/pilot-log.js";
import { scratch } from "../support.js";
import { blocItems, csvOf, fitted } from "./logs.js";

function fitAlone(content) {
  const log = readLog([save(content)], {});
  return fitPolls(log, [...standingPolls(log, 0)]);
}

test.each([
  ["equal", [0.7, 0.7, 0.7, 0.7, 0.7]],
  ["close", [0.62, 0.66, 0.68, 0.7, 0.72]],
  ["far apart", [0.2, 0.35, 0.5, 0.65, 0.85]],
])("the best of %s agents is not flattered", (_, truths) => {
  const uniform = seedrandom.alea("luck");
  const errors = Array.from({ length: 400 }, () => {
    const counts = truths.map((truth) => ({
      answered: 200,
      right: Array.from({ length: 200 }, uniform).filter((own) => own < truth).length,
    }));
    const best = counts.findIndex(({ right }) => counts.every((other) => other.right <= right));
    return [shrinkAccuracies(counts, 0)[best].accuracy, counts[best].right / 200].map((own) => own - truths[best]);
  });
  // The luckiest of five equal agents leads by 1.16 standard errors, which is 0.038.
  expect(Math.abs(mean(errors.map(([shrunk]) => shrunk)))).toBeLessThan(0.038 / 2);
  const squares = (at) => mean(errors.map((own) => own[at] ** 2));
  expect(squares(0)).toBeLessThan(1.1 * squares(1));
});

test("someone who got eight items right does not lead", () => {
  const truths = "AB".repeat(150);
  const worker = (wrongEvery, from) =>
    [...truths].map((truth, k) => ((k + from) % wrongEvery ? truth : truth === "A" ? "B" : "A")).join("");
  const workers = {
    good: worker(8, 0),
    fair: worker(4, 1),
    weak: worker(3, 0),
    poor: worker(2, 1),
    lucky: truths.slice(0, 8).padEnd(300),
  };
  expect(fitAlone(gridLog(truths, workers)).members[0].name).toBe("good");
});

test("the correlation of a crowd whose pairs seldom meet twice is recovered", () => {
  const world = { options: 2, correlation: 0.4, difficultySd: 0, items: 1500, asked: 0.015 };
  const fit = fitAlone(pilotLog({ ...world, strengths: Array(300).fill(1) }));
  expect(fit.thin).toBe(true);
  expect(Math.abs(fit.correlation - 0.4)).toBeLessThan(0.08);
});

test("with two options, a correlation that varies by task is found from the share who are right", async () => {
  const world = {
    replicates: 1,
    tasks: { count: 6000, correlationSd: 2 },
    agents: [{ count: 11, accuracy: 0.7 }],
    correlation: 0.25,
  };
  const { logs } = await exportLogs(world, { out: scratch()("logs"), workers: 1 });
  const fit = fitAlone(readFileSync(logs[0].file, "utf8"));
  expect(Math.abs(fit.correlationSd - 2)).toBeLessThan(0.5);
  expect(Math.abs(fit.correlation - 0.25)).toBeLessThan(0.06);
});

test("the conditional logit has the closed form of a lone dissenter", () => {
  // Two agents disagree, and each is right on half the items. Three times in four they yield.
  const items = [0, 1].flatMap((truth) =>
    [1, 1, 1, 0].map((yields) => ({ truth, turns: [[0, 1], yields ? [1, 0] : [0, 1]] })),
  );
  const [stay, share, , truth] = likeliestChoice(Array(200).fill(items).flat(), 2).weights;
  expect(share - stay).toBeCloseTo(Math.log(3), 3);
  expect(truth).toBeCloseTo(0, 6);
});

test("a debate's weights are recovered, and its turns are compared", async () => {
  const update = { rule: "choice", stay: 1, share: 2.5, present: 1.5, truth: -0.6 };
  const world = {
    ...{ replicates: 1, tasks: { count: 3000, options: 5 }, correlation: 0.3, discussion: { turns: 2 } },
    agents: [{ count: 4, accuracy: 0.55, update }],
  };
  const { logs } = await exportLogs(world, { out: scratch()("logs"), workers: 1 });
  const { scenario, turns, quality } = (await calibrate(logs[0].file, { workers: 1, draws: 0 })).toJSON();
  for (const key of ["stay", "share", "present", "truth"])
    expect(Math.abs(scenario.agents[0].update[key] - update[key]), key).toBeLessThan(0.25);
  expect(scenario.discussion.turns).toBe(2);
  const last = turns.filter(({ turn }) => turn === 2);
  expect(last.map(({ metric }) => metric)).toEqual(
    expect.arrayContaining(["turnVoteAccuracy", "unanimity", "rightToWrong", "wrongToRight"]),
  );
  for (const { observed, fitted: own } of turns) expect(Math.abs(own - observed)).toBeLessThan(0.025);
  expect(quality.verdict).toBe("good");
});

test("the file is short, and holds no text of the log's items or answers", async () => {
  const out = scratch()("fit.yaml");
  const { scenario } = await fitted(csvOf(blocItems(300)), { out });
  expect(readFileSync(out, "utf8").split("\n").length).toBeLessThan(50);
  const { unpackPilot } = await import("../../dist/scenario/stored-pilot.js");
  const { items, draws } = unpackPilot(scenario.calibration.pilot.answers);
  expect(JSON.stringify(items.map(Object.values))).toMatch(/^[-\d,[\]]+$/);
  expect(draws).toEqual(scenario.calibration.draws);
});

test("a design that a panel cannot play asks everyone, and says so", async () => {
  const log = pilotLog({
    strengths: Array(8).fill(2),
    options: 3,
    correlation: 0.3,
    difficultySd: 0,
    items: 300,
    asked: 0.5,
  });
  const { scenario, notes } = await fitted(log, { draws: 2, design: { evidence: { readings: 1, reliability: 0.5 } } });
  expect(scenario.panel).toBeUndefined();
  expect(notes.join()).toMatch(/asks all 8 agents/);
  expect((await fitted(log, { draws: 2, design: { tasks: { loss: "brier" } } })).scenario.panel).toBeDefined();
});
