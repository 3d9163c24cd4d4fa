import { expect, test } from "vitest";
import { countAgents } from "../../../src/analysis/logs/agent-counts.js";
import { pairErrors } from "../../../src/analysis/logs/pair-errors.js";
import { readLog } from "../../../src/analysis/logs/read-log.js";
import { standingPolls } from "../../../src/analysis/logs/standing.js";
import { voteAgainstAgent, voteCredit } from "../../../src/analysis/logs/vote.js";
import { errors } from "../../../src/analysis/measures/errors.js";
import { gridLog, pilotLog, save } from "./pilot-log.js";

const pollsOf = (truths, answers) => [...standingPolls(readLog([save(gridLog(truths, answers))]), 0)];
const sparse = () => pollsOf("AAAAAA", { ann: "AABB.A", bob: "ABBC.A", cy: "A C AB" });

test("an abstention was asked and not answered", () => {
  expect(countAgents(sparse(), 3)).toEqual([
    { asked: 6, answered: 5, right: 3 },
    { asked: 6, answered: 5, right: 2 },
    { asked: 4, answered: 4, right: 2 },
  ]);
});

test("pairs are compared on the items both were asked, and abstentions agree on nothing", () => {
  const { pairs, errorCorrelation, sameWrong } = pairErrors(sparse(), 3);
  expect(pairs.map(({ items }) => items)).toEqual([6, 4, 4]);
  // Pearson's r of 110001 with 100001 is √½; of 1001 with 1010 it is 0.
  expect(pairErrors(sparse(), 3, false).errorCorrelation).toBeCloseTo(Math.SQRT1_2 / 3, 12);
  // Pooled, items × covariance is 6/5, 0 and 0, and items × mean variance is 17/10, 4/3 and 4/3.
  expect(errorCorrelation).toBeCloseTo(6 / 5 / (17 / 10 + 8 / 3), 12);
  expect(sameWrong).toBe(1 / 4);
});

test("what is undefined is null", () => {
  expect(pairErrors(pollsOf("AA", { ann: "AA", bob: "AB" }), 2)).toMatchObject({
    errorCorrelation: null,
    sameWrong: null,
  });
});

test("a vote splits ties evenly and ignores abstentions", () => {
  expect(pollsOf("AAAAA", { ann: "AAAA.", bob: "ABB..", cy: "BBC.." }).map(voteCredit)).toEqual([1, 0, 1 / 3, 1, 0]);
});

test("the vote and one agent are each scored on the same polls", () => {
  const result = voteAgainstAgent(pollsOf("AAAA", { ann: "AABB", bob: "AAAB", cy: "AAAB" }), 0);
  expect(result).toEqual({ vote: 0.75, agent: 0.5 });
});

test("on a complete panel the pair errors are those of the errors measure", () => {
  const content = pilotLog({
    strengths: [2, 1, 0.5, 0],
    abstain: [0.2],
    options: 5,
    correlation: 0.4,
    difficultySd: 0.5,
    items: 300,
  });
  const log = readLog([save(content)]);
  const measure = errors.compile({}, { agents: log.agents, options: 5, domains: ["all"], difficulty: null });
  const sums = new Float64Array(measure.size);
  for (const { truth, answers } of standingPolls(log, 0)) {
    measure.add({ truth, firstStances: answers, firstBeliefs: new Float64Array(20) }, sums);
  }
  measure.flush(sums);
  const measured = Object.fromEntries(measure.quantities().map(({ metric, value }) => [metric, value(sums)]));
  const { errorCorrelation, sameWrong } = pairErrors(standingPolls(log, 0), 4);
  expect(errorCorrelation).toBeCloseTo(measured.errorCorrelation, 12);
  expect(sameWrong).toBeCloseTo(measured.sameWrong, 12);
});
