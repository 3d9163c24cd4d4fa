import { expect, test } from "vitest";
import { StatedBeliefs } from "../../../dist/analysis/measures/stated-beliefs.js";
import { softmax, sum } from "../../engine/theory.ts";

function expectDefinitions(stated, record) {
  const { truth, firstStances, firstBeliefs } = record;
  const { confidences, briers, ensemble } = stated.read(record);
  const rows = [...firstStances].map((stance, agent) =>
    softmax(stance < 0 ? [0, 0, 0] : [...firstBeliefs.subarray(3 * agent, 3 * agent + 3)]),
  );
  expect(briers).toHaveLength(rows.length);
  for (const [agent, row] of rows.entries()) {
    expect(briers[agent]).toBeCloseTo(sum(row.map((p, option) => (p - +(option === truth)) ** 2)), 12);
    if (firstStances[agent] >= 0) expect(confidences[agent]).toBeCloseTo(row[firstStances[agent]], 12);
  }
  for (const [option, p] of ensemble.entries()) {
    expect(p).toBeCloseTo(sum(rows.map((row) => row[option])) / rows.length, 12);
  }
}

test("stated beliefs follow their definitions, whatever changes in a record that is reused", () => {
  const stated = new StatedBeliefs(3);
  // The second agent answers against its own belief, and the third gives no answer.
  const firstBeliefs = Float64Array.of(1, 0.2, -3, -60, 2, 2.5, 4, 0, 1);
  const record = { truth: 0, firstStances: Int32Array.of(0, 0, -1), firstBeliefs };
  expectDefinitions(stated, record);
  record.truth = 2;
  expectDefinitions(stated, record);
  record.firstStances[2] = 0;
  expectDefinitions(stated, record);
  firstBeliefs[8] = 7;
  expectDefinitions(stated, record);
  expectDefinitions(stated, { truth: 2, firstStances: Int32Array.of(0), firstBeliefs: firstBeliefs.slice(0, 3) });
});
