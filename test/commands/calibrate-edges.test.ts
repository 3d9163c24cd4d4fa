import { calibrate } from "dissensus";
import { expect, test } from "vitest";
import { readLog } from "../../dist/analysis/logs/read-log.js";
import { standingPolls } from "../../dist/analysis/logs/standing.js";
import { edgeDraws, refit } from "../../dist/calibration/bootstrap.js";
import { fitPolls } from "../../dist/calibration/fit.js";
import { gridLog, pilotLog, save } from "../analysis/logs/pilot-log.js";

test("the fit and its draws recover a world in which pairs share about four items", () => {
  const world = { options: 2, correlation: 0.4, difficultySd: 0, items: 1600, asked: 0.05 };
  const log = readLog([save(pilotLog({ ...world, strengths: Array(150).fill(1.5) }))], {});
  const first = [...standingPolls(log, 0)];
  const fit = fitPolls(log, first);
  expect(fit.pooled).toBe(true);
  expect(fit.fitted.errorCorrelation).toBeCloseTo(fit.observed.errorCorrelation, 4);
  const halves = [0, 1].map((side) => first.filter((_, k) => k % 2 === side).flatMap((poll) => [poll, poll]));
  for (const { correlation } of [fit, ...halves.map((sample) => refit(log, sample, fit, () => 0.5))])
    expect(Math.abs(correlation - 0.4)).toBeLessThan(0.1);
});

test("a count of none or all is drawn from Jeffreys' posterior", () => {
  // scipy.stats.beta.ppf(0.975, 0.5, 40.5)
  const tail = 0.0605;
  const draw = (right, asked) => edgeDraws({ right, answered: 40, asked, accuracy: (right + 0.5) / 41 }, () => 0.975);
  expect(draw(0, 40)).toEqual({ accuracy: tail, abstain: tail });
  expect(draw(40, 41).accuracy).toBeCloseTo(1 - tail, 6);
  expect(draw(20, 41)).toEqual({});
});

test("no interval has zero width", async () => {
  const [truths, twin] = ["AB".repeat(20), "ABBAABAB".repeat(5)];
  const log = save(gridLog(truths, { always: truths, one: twin, other: twin }));
  const { parameters } = (await calibrate(log, { draws: 10, workers: 1 })).toJSON();
  const row = (name) => parameters.find(({ path }) => path === name);
  expect(row("agents.0.accuracy").lower).toBeLessThan(row("agents.0.accuracy").estimate);
  expect(row("agents.0.abstain").upper).toBeGreaterThan(0);
  expect(row("correlation")).toMatchObject({
    se: null,
    lower: null,
    upper: null,
    reason: expect.stringContaining("every draw is 0.99"),
  });
  expect(parameters.filter(({ se }) => se !== null && se < 1e-9)).toEqual([]);
});
