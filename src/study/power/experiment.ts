import { z } from "zod";
import type { Plans } from "../../experiment/plans.js";
import type { Experiment, StudyArm } from "../../experiment/studies.js";
import type { Outcome, OutcomeExtension } from "../../inference/power/outcomes.js";
import { defaultTest, type Test } from "../../inference/tests/test.js";
import { InputError, under } from "../../kernel/input-error.js";
import type { Arm, Cell } from "../../scenario/design.js";
import { parse } from "../../scenario/parse.js";
import type { PowerSettings } from "../../scenario/power-schema.js";
import type { Scenario } from "../../scenario/schema.js";

export const ARMS = ["control", "treatment"] as const;

/** The control arm keeps the keys of `run`. The treatment arm takes its own for whatever is not shared. */
const TREATMENT_KEYS: Record<PowerSettings["shares"], StudyArm["keys"]> = {
  none: { item: "treatment", response: "treatment" },
  items: { response: "treatment" },
  answers: {},
};

export function settingsOf({ power }: Scenario): PowerSettings {
  if (power) return power;
  throw new InputError("is missing; it names the arms, as in { treatment: { agents.0.count: 5 } }", ["power"]);
}

export function armsOf(scenario: Scenario): Arm[] {
  const settings = settingsOf(scenario);
  return ARMS.map((arm) => {
    const shared = Object.keys(settings[arm]).find((path) => /^(power|seed|rounds)(\.|$)/.test(path));
    if (shared) throw new InputError("belongs to the whole study, not to one arm", ["power", arm, shared]);
    return { at: ["power", arm], overrides: settings[arm] };
  });
}

export function outcomeScales({ scenario, arms }: Cell, plans: Plans): Outcome["scale"][] {
  const outcome = plans.registry.get<OutcomeExtension>("outcome", settingsOf(scenario).outcome);
  return arms.map((arm) => outcome.compile({}, plans.plan(arm).layout).scale);
}

/** Throws if the test does not fit the design. */
export function experimentOf(cell: Cell, plans: Plans): Experiment {
  const settings = settingsOf(cell.scenario);
  const { outcome, shares, alpha } = settings;
  const design = {
    weights: [-1, 1],
    samples: [0, Number(shares === "none")],
    binary: outcomeScales(cell, plans).every((scale) => scale === "binary"),
  };
  const test = plans.registry.get<Test>("test", settings.test ?? defaultTest(design));
  const testParams = under(["power"], () => parse(z.object(test.params?.(z) ?? {}), settings));
  under(["power", "test"], () => test.compile(testParams, design));
  const arms = cell.arms.map((scenario, arm) => ({ scenario, keys: arm === 0 ? {} : TREATMENT_KEYS[shares] }));
  return { arms, outcome, test: test.name, testParams, design, alpha };
}
