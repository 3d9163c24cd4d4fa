import { expect, test } from "vitest";
import { loadRegistry } from "../../src/catalog/load.js";
import { Plans } from "../../src/experiment/plans.js";
import { resolver } from "../../src/scenario/resolve.js";

const registry = await loadRegistry([]);
const resolve = resolver(registry);

test("eight small arms keep their buffers", () => {
  const plans = new Plans(registry);
  const arms = Array.from({ length: 8 }, (_, k) => resolve({ agents: [{ count: 10 + k }], discussion: { turns: 3 } }));
  const first = arms.map((arm) => plans.task(arm));
  expect(arms.map((arm, k) => plans.task(structuredClone(arm)) === first[k])).toEqual(Array(8).fill(true));
});

test("of large plans, only the latest keeps its buffers", () => {
  const plans = new Plans(registry);
  const large = {
    agents: [{ count: 1000 }],
    tasks: { options: 100 },
    topology: { kind: "ring" },
    discussion: { turns: 60 },
  };
  const [one, other] = [0, 0.1].map((correlation) => resolve({ ...large, correlation }));
  const first = plans.task(one);
  expect(plans.task(one) === first).toBe(true);
  plans.task(other);
  expect(plans.task(one) === first).toBe(false);
  expect(plans.plan(one) === first.plan).toBe(true);
});
