import type { Condition, ConditionExtension } from "../analysis/theory/condition.js";
import type { DetectorExtension } from "../analysis/theory/detectors/detector.js";
import { diagnosis } from "../analysis/theory/detectors/diagnosis.js";
import { type PredictedEffect, prediction } from "../analysis/theory/prediction.js";
import type { Registry } from "../kernel/registry.js";
import type { PredictionSettings } from "../scenario/check-schema.js";

/** What a study is to judge, as plain data. */
export type Subject =
  | { readonly kind: "condition" | "certificate"; readonly name: string; readonly params?: Record<string, unknown> }
  | {
      readonly kind: "diagnosis";
      readonly name: string;
      readonly arms: readonly string[];
      readonly detectors: readonly string[];
    }
  /** `groups` names the measure that gives each effect's metric. */
  | {
      readonly kind: "prediction";
      readonly name: string;
      readonly settings: PredictionSettings;
      readonly groups: readonly string[];
    };

export function conditionOf(subject: Subject, registry: Registry): Condition {
  if (subject.kind === "diagnosis") {
    const named = subject.detectors.map((name) => registry.get<DetectorExtension>("detector", name));
    return diagnosis(
      subject.arms,
      named.map((own) => [own.name, own.compile({}, undefined)]),
    );
  }
  if (subject.kind !== "prediction") {
    return registry
      .get<ConditionExtension<string>>(subject.kind, subject.name)
      .compile(subject.params ?? {}, undefined);
  }
  const effects = subject.settings.effects.map(
    ({ within, condition, clause, metric = "", ...rest }, k): PredictedEffect => {
      const bounded = { ...rest, ...(within !== undefined && { above: -within, below: within }) };
      if (condition === undefined) return { ...bounded, metric, group: subject.groups[k] };
      const source = conditionOf({ kind: "condition", name: condition }, registry);
      return { ...bounded, source, clause: source.clauses.findIndex(({ name }) => name === (clause ?? name)) };
    },
  );
  return prediction(subject.settings.statement, effects, subject.settings.join);
}
