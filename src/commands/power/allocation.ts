import { positionOf } from "../../analysis/inference/contrasts.js";
import type { Test } from "../../analysis/inference/tests/test.js";
import type { StudyArm } from "../../experiment/arm-player.js";
import type { Plans } from "../../experiment/plans.js";
import type { Hypothesis } from "../../experiment/studies.js";
import { InputError } from "../../kernel/input-error.js";
import type { PowerSettings } from "../../scenario/power-schema.js";

/** Each arm's size as a share of the largest's. Undefined if all are equal. */
export function allocationOf(
  { allocation = {} }: PowerSettings,
  arms: readonly StudyArm[],
  hypotheses: readonly Hypothesis[],
  { registry }: Plans,
): number[] | undefined {
  const sizes = arms.map(() => 1);
  for (const [name, size] of Object.entries(allocation)) sizes[positionOf(arms, name, "arm", [name])] = size;
  const largest = Math.max(...sizes);
  if (sizes.every((size) => size === largest)) return undefined;
  const { samples } = hypotheses[0].design;
  const odd = sizes.findIndex((size, arm) => size !== sizes[samples[arm]]);
  if (odd >= 0) {
    const pair = `${arms[samples[odd]].name} and ${arms[odd].name}`;
    throw new InputError(
      `${pair} meet the same items, so they have one size. Use shares: none for arms of different sizes`,
    );
  }
  const unfit = hypotheses.find(({ test }) => !registry.get<Test>("test", test).takesGaps);
  if (unfit) throw new InputError(`the ${unfit.test} test takes arms of one size; use proportions or t`);
  return sizes.map((size) => size / largest);
}
