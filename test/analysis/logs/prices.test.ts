import { expect, test } from "vitest";
import { restricted } from "../../../dist/analysis/logs/answer-log.js";
import { readLog } from "../../../dist/analysis/logs/read-log.js";
import { scratch } from "../../support.js";

function read(costs, options = { costs: true }, heading = "cost") {
  const rows = ["q1,a,A,A", "q1,b,B,A", "q2,a,B,B", "q2,c,B,B"].map((row, k) => `${row},${costs[k]}`);
  return readLog(
    [scratch({ "log.csv": [`item,agent,answer,truth,${heading}`, ...rows].join("\n") })("log.csv")],
    options,
  );
}

const firstPrices = ({ price }) => price.map((byTurn) => byTurn.get(0));

test("an agent's price is the mean cost of its rows", () => {
  const log = read([0.5, "", 1.5, 0]);
  expect(firstPrices(log)).toEqual([1, Number.NaN, 0]);
  expect(firstPrices(restricted(log, [1]))).toEqual([1, 0]);
  expect(firstPrices(read([1, 2, 3, 4], { costs: true, columns: { cost: "usd" } }, "usd"))).toEqual([2, 2, 4]);
});

test("there are no prices without the option or the column", () => {
  expect(read([-1, "x", 3, 4], {}).price).toBeUndefined();
  expect(read([1, 2, 3, 4], { costs: true }, "usd").price).toBeUndefined();
  expect(read([1, 2, 3, 4], { costs: true, ignore: ["cost"] }).price).toBeUndefined();
});

test.each([
  [[1, -2, 1, 1], /line 3: the cost "-2"/],
  [[1, "dear", 1, 1], /line 3: the cost "dear"/],
  [["", 1, 1, 1], /line 2: agent "a" has no cost here, but has one at .*line 4/],
  [[1, 1, "NA", 1], /line 4: agent "a" has no cost/],
])("the costs %j are refused", (costs, reason) => {
  expect(() => read(costs)).toThrow(reason);
});
