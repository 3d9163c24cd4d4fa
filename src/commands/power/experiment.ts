import { z } from "zod";
import { armLevels, armName, contrastWeights } from "../../analysis/inference/contrasts.js";
import type { Outcome, OutcomeExtension } from "../../analysis/inference/power/outcomes.js";
import type { Conclusion } from "../../analysis/inference/tests/conclusion.js";
import { defaultTest, type Test } from "../../analysis/inference/tests/test.js";
import { chooseOutcome, type OutcomeChoice } from "../../experiment/outcome-choice.js";
import type { Plans } from "../../experiment/plans.js";
import type { Experiment, Hypothesis } from "../../experiment/studies.js";
import { overlap } from "../../kernel/dotted-path.js";
import { InputError, type Path, under } from "../../kernel/input-error.js";
import type { Layout } from "../../records/layout.js";
import type { Arm, Cell, Uses } from "../../scenario/design.js";
import { parse } from "../../scenario/parse.js";
import type { HypothesisSettings, PowerSettings } from "../../scenario/power-schema.js";
import type { Scenario } from "../../scenario/schema.js";
import { allGroups, measuresGiving } from "../../session/uses.js";
import { allocationOf } from "./allocation.js";
import { armKeys, type Factor, factorsOf } from "./factors.js";

export function settingsOf({ power }: Scenario): PowerSettings {
  if (power) return power;
  throw new InputError("is missing; it names the arms, as in { treatment: { agents.0.count: 5 } }", ["power"]);
}

/** The section itself states the first hypothesis, and `also` the others. */
export function hypothesesOf(settings: PowerSettings): { given: HypothesisSettings; at: Path }[] {
  return [
    { given: settings, at: ["power"] },
    ...settings.also.map((given, k) => ({ given, at: ["power", "also", k] })),
  ];
}

export function designFactors(scenario: Scenario, { registry }: Plans): Factor[] {
  const settings = settingsOf(scenario);
  return factorsOf(settings, Boolean(settings.test && registry.get<Test>("test", settings.test).readsTwins));
}

export function armsOf(scenario: Scenario, plans: Plans): Arm[] {
  const factors = designFactors(scenario, plans);
  const owners = new Map<string, Factor>();
  for (const factor of factors) {
    for (const { overrides, at } of factor.levels) {
      for (const path of Object.keys(overrides)) {
        if (/^(power|seed|rounds)(\.|$)/.test(path))
          throw new InputError("belongs to the whole study, not to one arm", [...at, path]);

        const owner = [...owners].find(([other, its]) => its !== factor && overlap(path, other))?.[1];
        if (owner) throw new InputError(`is also set by the factor ${owner.name}`, [...at, path]);
        owners.set(path, factor);
      }
    }
  }
  return armLevels(factors).map((arm) => {
    const levels = factors.map((factor, k) => factor.levels[arm[k]]);
    return {
      at: levels.length === 1 ? levels[0].at : ["power", "factors"],
      overrides: Object.assign({}, ...levels.map((level) => level.overrides)),
    };
  });
}

export function outcomeScale(choice: OutcomeChoice, layout: Layout, { registry }: Plans): Outcome["scale"] {
  return "name" in choice ? registry.get<OutcomeExtension>("outcome", choice.name).compile({}, layout).scale : "real";
}

export function outcomeName(choice: OutcomeChoice): string {
  if ("name" in choice) return choice.name;
  const { metric, stage, agent, round } = choice;
  return [metric, stage && `at ${stage}`, agent && `of ${agent}`, round !== undefined && `in round ${round}`]
    .filter(Boolean)
    .join(" ");
}

/** Throws if a test does not fit the design. */
export function experimentOf(cell: Cell, plans: Plans): Experiment {
  const settings = settingsOf(cell.scenario);
  const factors = designFactors(cell.scenario, plans);
  const levels = armLevels(factors);
  const keys = levels.map((arm) => armKeys(factors, arm));
  const samples = keys.map(({ item }) => keys.findIndex((other) => other.item === item));
  const layouts = cell.arms.map((arm) => plans.plan(arm).layout);
  const byTask = settings.unit === "tasks";

  const hypotheses = hypothesesOf(settings).map(({ given, at }) =>
    under(at, (): Hypothesis => {
      const [outcome] = cell.arms.map((arm) =>
        under(["outcome"], () => chooseOutcome(given.outcome, byTask, arm, plans)),
      );
      const binary = layouts.every((layout) => outcomeScale(outcome, layout, plans) === "binary");
      const design = {
        weights: contrastWeights(factors, given),
        samples,
        binary,
        layout: byTask ? layouts[0] : undefined,
      };
      const conclusion = conclusionOf(given);
      const test = plans.registry.get<Test>(
        "test",
        given.test ?? (conclusion.rule === "difference" ? defaultTest(design) : "t"),
      );
      if (conclusion.rule !== "difference" && ["mcnemar", "proportions"].includes(test.name)) {
        throw new InputError(`the ${test.name} test gives no error to hold against a margin; use t`, ["test"]);
      }
      if (test.readsTwins && design.weights.some((weight, arm) => weight !== +(arm === 0))) {
        const only = `{ "${armName(factors, levels[0])}": 1 }`;
        throw new InputError(`the ${test.name} test compares the twins within the first arm; say so with ${only}`, [
          "contrast",
        ]);
      }
      const analysisKey = Object.keys(given.null ?? {}).find((path) =>
        /^power($|\.(?!control|treatment|factors))/.test(path),
      );
      if (analysisKey)
        throw new InputError("would change the analysis, which a null world must keep", ["null", analysisKey]);
      const testParams = parse(z.object(test.params?.(z) ?? {}), given);
      under(["test"], () => test.compile(testParams, design));
      const name = given.name ?? (test.readsTwins ? "twin selectivity" : outcomeName(outcome));
      return { name, outcome, test: test.name, testParams, design, ...conclusion, effect: effectOf(given) };
    }),
  );
  const measures = [...new Set(hypotheses.flatMap(({ outcome }) => ("group" in outcome ? [outcome.group] : [])))];
  const arms = cell.arms.map((scenario, k) => ({
    name: armName(factors, levels[k]),
    // The calibration is dropped, since its refits would be sent with every job.
    scenario: { ...scenario, measures, calibration: undefined },
    keys: keys[k],
  }));
  const allocation = under(["power", "allocation"], () => allocationOf(settings, arms, hypotheses, plans));
  return {
    arms,
    hypotheses,
    unit: settings.unit,
    alpha: settings.alpha,
    holm: settings.correction === "holm",
    allocation,
    mayPool: settings.sizes === undefined,
  };
}

/** A difference of interest is a size, so it points the way that the hypothesis does. */
function effectOf({ effect, direction }: HypothesisSettings): number | undefined {
  return effect !== undefined && direction === "less" ? -Math.abs(effect) : effect;
}

function conclusionOf({ test, rule: given, direction, margin }: HypothesisSettings): Conclusion {
  const implied = test === "equivalence" || test === "minimum-effect" ? test : undefined;
  if (implied && given && given !== implied) throw new InputError(`is at odds with the test ${test}`, ["rule"]);
  const rule = implied ?? given ?? "difference";
  if (rule === "difference" && margin !== undefined) {
    throw new InputError("can have no effect: it is for equivalence and minimum-effect tests", ["margin"]);
  }
  if (rule !== "difference" && margin === undefined) throw new InputError(`is missing; ${rule} needs one`, ["margin"]);
  if (rule === "equivalence" && direction !== "either")
    throw new InputError("can have no effect on equivalence", ["direction"]);
  return { rule, direction, margin: margin ?? 0 };
}

/** A power study also plays the two ends of the path that it solves along, and reads the measures of its outcomes. */
export const powerUses = (plans: Plans): Uses => ({
  worlds({ power }): Arm[][] {
    const search = power?.solveFor;
    if (typeof search !== "object") return [[]];
    const at = ["power", "solveFor"];
    return [[], ...[search.from, search.to].map((end) => [{ at, overrides: { [search.path]: end } }])];
  },
  measures(scenario): string[] {
    const { power } = scenario;
    const outcomes = [power, ...(power?.also ?? [])].flatMap((hypothesis) => hypothesis?.outcome ?? []);
    const isOutside = plans.registry.all("outcome").some(({ name, outside }) => outside && outcomes.includes(name));
    return isOutside ? allGroups(plans) : measuresGiving(outcomes, scenario, plans);
  },
});
