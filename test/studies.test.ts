import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { atSize, inFalseWorld, planOf, STUDIES } from "../scripts/study-worlds.js";
import { overNormal, Phi, strengthOf } from "./engine/theory.ts";
import { expectNear, simulate } from "./support.ts";

const options = { workers: 1, replicates: 10 };
/** Ten studies of these sizes show each effect. Studies of whole replicates take two. */
const TASKS = { "study-2-supports": 400, "study-4-twins": 15 };

/** The accuracy of an agent at 0.45 on four options, after one reading that adds `weight` to the option it names. */
function afterReading(namesTruth, weight) {
  const strength = strengthOf(0.45, 4);
  const shift = weight / strength;
  const truthNamed = overNormal((z) => Phi(z + strength + shift) ** 3);
  const rivalNamed = overNormal((z) => Phi(z + strength) ** 2 * Phi(z + strength - shift));
  return namesTruth * truthNamed + (1 - namesTruth) * rivalNamed;
}

/** The share of true claims that pass a gate: their score is normal, with these independent parts to its spread. */
const passing = (stage, round, lead, ...spreads) => [
  "soundTransmission",
  Phi(lead / Math.hypot(...spreads)),
  { stage, round },
];

/** Under absorption, a topic's log-normal clarity multiplies the gap. */
const BY_CLARITY = [
  "soundTransmission",
  overNormal((z) => Phi((1.5 * Math.exp(0.5 * z - 0.5 ** 2 / 2) - 1) / Math.hypot(1, 0.5))),
  { stage: "review", round: 0 },
];

/** For each study, a metric whose value follows in closed form from the scenario's numbers. */
const KNOWN = {
  // The two members beyond the baseline's one each have a reading of their own, which is sound with chance 0.6.
  // A guess would be sound one time in four.
  "study-1-ability": ["soundDivergence", (2 * (0.6 - 0.25)) / 0.75],
  "study-2-transmission": ["memberAccuracy", afterReading(0.01, Math.log(0.01 / (0.99 / 3)))],
  "study-2-supports": ["memberAccuracy", afterReading(0.6, Math.log(0.6 / (0.4 / 3)))],
  "study-3-powers": passing("review", null, 0.5 - 1, 1),
  "study-4-twins": passing("agenda", null, 1 + 1, 1, 0.3, 0.3),
  "study-4-equivalence": passing("review", null, 1 - 1.25, 1, 0.3, 0.3, 0.5),
  "study-5a-attack-power": passing("review", 0, 1.5 - 0.75, 1, 0.5),
  "study-5b-reproduction-power": BY_CLARITY,
  "study-5b-probes-power": BY_CLARITY,
  "copies-power": ["copyWeight", 0.42],
  "copies-teams-power": ["copyWeight", 0.41],
};

describe.each(STUDIES)("%s", (study) => {
  const plan = planOf(study);
  const size = plan.unit === "replicates" ? 2 : (TASKS[study] ?? 60);
  // Student's t on nine degrees of freedom passes this once in 1,000 times.
  const band = ({ se }) => 4.8 * se + 1e-12;

  test("its run agrees with a closed form", async () => {
    const [metric, value, where] = KNOWN[study];
    const row = await simulate(study, { replicates: 80 });
    expectNear(row(metric, where), value, { widest: 0.04 });
  });

  test("in the true world each contrast is as its hypothesis says, and in its null world at the boundary", async () => {
    const { effect, nullWorld } = await atSize(study, size, options);
    for (const { hypothesis, rule, direction, margin, estimate, se } of effect) {
      const lead =
        rule === "equivalence" ? margin - Math.abs(estimate) : (direction === "less" ? -estimate : estimate) - margin;
      expect(lead, hypothesis).toBeGreaterThan(2 * se);
    }
    for (const world of nullWorld) {
      expect(world.world, world.hypothesis).toBe("declared");
      // A contrast that never varies would be no evidence about α.
      expect(world.se, world.hypothesis).toBeGreaterThan(1e-6);
      expect(Math.abs(Math.abs(world.effect) - world.boundary), world.hypothesis).toBeLessThan(band(world));
    }
  });
});

test("the false world of the veto has vetoes, which only delay", async () => {
  const { effect } = await inFalseWorld("study-3-powers", 60, options);
  expect(Math.abs(effect[0].estimate)).toBeLessThan(0.02);
  const set = { ...planOf("study-3-powers").null, "power.outcome": "timeToDecide" };
  const [delay] = (await atSize("study-3-powers", 60, { ...options, set })).effect;
  expect(delay.lower).toBeGreaterThan(0);
});

test("the interaction of supporting packs changes sign with the correlation", async () => {
  const set = { "power.at.correlation": "low" };
  const [interaction] = (await atSize("study-2-supports", 400, { ...options, set })).effect;
  expect(interaction.lower).toBeGreaterThan(0);
});

test("every shipped study with a plan is in the table", () => {
  const names = readdirSync(new URL("../scenarios", import.meta.url)).map((file) => file.replace(/\.yaml$/, ""));
  const planned = names.filter((name) => /^(study|copies)/.test(name) && planOf(name));
  expect(planned.sort()).toEqual([...STUDIES].sort());
});
