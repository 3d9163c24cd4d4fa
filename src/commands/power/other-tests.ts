import { defaultTest, type Test } from "../../analysis/inference/tests/test.js";
import type { Plans } from "../../experiment/plans.js";
import type { Experiment, Hypothesis } from "../../experiment/studies.js";
import type { Session } from "../../session/session.js";
import type { Obstacle } from "./obstacles.js";
import { type Candidate, type Trial, tryOut } from "./trial.js";

/** The built-in tests of the same claim that fit the design, the most usual first. */
function substitutes({ test, rule, design }: Hypothesis, unequal: boolean, { registry }: Plans): string[] {
  const { readsTwins, scale } = registry.get<Test>("test", test);
  const ofArms = [rule === "difference" ? defaultTest(design) : "t", "t"];
  if (design.binary && !unequal) ofArms.push("logistic-robust", "logistic");
  // A margin is in the units of the estimate, so it does not carry over to a test on another scale.
  return [...new Set(readsTwins ? ["twins-robust"] : ofArms)].filter(
    (name) => name !== test && (rule === "difference" || registry.get<Test>("test", name).scale === scale),
  );
}

/** `tests` holds, by hypothesis, the test that replaces its own. */
function withTests(experiment: Experiment, tests: readonly (string | undefined)[]): Experiment {
  const hypotheses = experiment.hypotheses.map((hypothesis, k) => {
    const test = tests[k];
    return test ? { ...hypothesis, test, testParams: {} } : hypothesis;
  });
  return { ...experiment, hypotheses };
}

/**
 * Says which tests are at fault and what to plan in their place. Each substitute is sized and checked on the very studies
 * that `power` would run for it, so following the advice gives what the advice says.
 */
export async function invalidTests(session: Session, planned: Candidate, { faults }: Trial): Promise<Obstacle> {
  const { experiment, worlds } = planned;
  const faulty = [...faults.keys()].filter((k) => faults[k]);
  const refusal = (advice: string): Obstacle => ({
    kind: "test",
    reason: `no size is given, since ${faulty.map((k) => faults[k]).join(", and ")}; ${advice}`,
  });
  const keyOf = (k: number, key: string): string => (k === 0 ? `power.${key}` : `power.also.${k - 1}.${key}`);
  const unmeasured = faulty.find((k) => worlds[k].length === 0);
  const options = experiment.hypotheses.map((hypothesis, k) =>
    faults[k] ? substitutes(hypothesis, experiment.allocation !== undefined, session.plans) : [],
  );
  if (unmeasured !== undefined) {
    const [usual] = options[unmeasured];
    return refusal(`declare ${keyOf(unmeasured, "null")}${usual ? `, or plan the ${usual} test` : ""}`);
  }

  const ranks = options.map(() => 0);
  while (faulty.every((k) => ranks[k] < options[k].length)) {
    const tests = options.map((names, k) => names.at(ranks[k]));
    const trial = await tryOut(session, {
      ...planned,
      experiment: withTests(experiment, tests),
      worlds: worlds.map((own, k) =>
        own.map((world) => ({ ...world, experiment: withTests(world.experiment, [tests[k]]) })),
      ),
    });
    const failing = faulty.filter((k) => !trial.nulls[k].vouched);
    if (failing.length === 0 && !trial.faults.some(Boolean)) {
      const settings = faulty.map((k) => `${keyOf(k, "test")} to ${tests[k]}`).join(" and ");
      const short = trial.required.size === null ? ", but did not reach the target in the sizes tried" : "";
      return refusal(`set ${settings}, which ${faulty.length > 1 ? "were" : "was"} measured to hold α here${short}`);
    }
    for (const k of failing.length > 0 ? failing : faulty) ranks[k]++;
  }
  return refusal(
    "no other built-in test was seen to hold it here. Tests are most often liberal in a small study of a skewed outcome: " +
      "plan for a smaller effect or a higher target, or take unit: replicates",
  );
}
