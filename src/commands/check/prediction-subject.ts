import { isDeepStrictEqual } from "node:util";
import { chooseOutcome } from "../../experiment/outcome-choice.js";
import type { Plans } from "../../experiment/plans.js";
import { conditionOf, type Subject } from "../../experiment/subject.js";
import { InputError, under } from "../../kernel/input-error.js";
import { suggest } from "../../kernel/suggest.js";
import type { PredictionSettings } from "../../scenario/check-schema.js";
import type { Scenario } from "../../scenario/schema.js";

export function predictionSubject(
  name: string,
  settings: PredictionSettings,
  scenario: Scenario,
  plans: Plans,
): Subject {
  const arms = ["system", ...Object.keys(scenario.arms ?? {})];
  if (settings.effects.every(({ premise }) => premise))
    throw new InputError("are all premises, so nothing is predicted", ["effects"]);
  const groups = settings.effects.map((effect, k) =>
    under(["effects", k], () => {
      const { metric, condition, contrast, above, below, within } = effect;
      if ((within === undefined) === (above === undefined && below === undefined))
        throw new InputError("needs `within`, or else `above` or `below`");
      if (above !== undefined && below !== undefined && above >= below)
        throw new InputError(`must be more than above, ${above}`, ["below"]);
      if (settings.join === "any" && (effect.premise || (above === undefined) === (below === undefined)))
        throw new InputError("under `join: any`, an effect has one bound, `above` or `below`, and is no premise");
      if ((metric === undefined) === (condition === undefined))
        throw new InputError("needs a `metric` or else a `condition`");
      if (condition !== undefined) {
        checkBorrowed(condition, effect, plans);
        return "";
      }
      if (!Object.values(contrast).some(Boolean)) throw new InputError("weighs no arm", ["contrast"]);
      const stranger = Object.keys(contrast).find((arm) => !arms.includes(arm));
      if (stranger) throw new InputError(`is not in arms${suggest(stranger, arms)}`, ["contrast", stranger]);
      const choice = { ...effect, metric: metric as string };
      const found = under(["metric"], () => chooseOutcome(choice, false, scenario, plans));
      return "group" in found ? found.group : "";
    }),
  );
  return { kind: "prediction", name, settings, groups };
}

function checkBorrowed(name: string, effect: PredictionSettings["effects"][number], plans: Plans): void {
  const { clauses } = under(["condition"], () => conditionOf({ kind: "condition", name }, plans.registry));
  const names = clauses.map((own) => own.name);
  if (effect.clause === undefined ? names.length > 1 : !names.includes(effect.clause))
    throw new InputError(`must be one of ${names.join(", ")}`, ["clause"]);
  const unused = isDeepStrictEqual(effect.contrast, { system: 1 })
    ? (["stage", "round", "agent", "labels"] as const).find((key) => effect[key] !== undefined)
    : "contrast";
  if (unused) throw new InputError("does not go with `condition`", [unused]);
}
