import type { Effect } from "./condition.js";
import { barring, isShownAbove, meanEffect } from "./effects.js";
import type { Observation } from "./observations.js";

/** Stricter than the usual α, since one domain can keep a clause alive. */
const LEVEL = 0.01;
/** Claims that are exactly at chance come out just above or below it. */
const ROUNDING = 1e-9;

/**
 * The theory is about claims that are relevant as well as correct. A gate can sort lucky guesses from unlucky ones, and
 * a share of variance has no scale, so an effect of claims can be present only where they are shown to beat chance.
 * `seen` has each unit's group `transmission`.
 */
export function ofRelevantClaims(seen: readonly Observation[], effects: readonly Effect[]): Effect[] {
  // Twins are planted as one sound and one false claim, so their share of true ones says nothing.
  const planted = seen.every(({ layout }) => layout.twins > 0 && layout.readings === 2 * layout.twins);
  const relevance = meanEffect(seen.map((own) => own.value("claimRelevance", { round: 0 })));
  if (planted || isShownAbove(relevance, ROUNDING, LEVEL)) return [...effects];
  return effects.map((effect) =>
    barring(effect, "present", "the unique claims are not shown to be true more often than guesses"),
  );
}
