import type { AnswerLog, Poll } from "../analysis/logs/answer-log.js";
import { fitBehaviour } from "./behaviour.js";
import type { FittedWorld, PanelFit } from "./fit.js";
import type { ChosenRules } from "./simulate.js";

export const TRAITS = ["overconfidence", "conformity"] as const;
type Traits = Partial<Record<(typeof TRAITS)[number], (number | undefined)[]>>;

export interface Refit extends FittedWorld {
  readonly sample: readonly Poll[];
}

/**
 * The fit and its refits with the traits that confidences show and, unless the fit has the rule `choice`, those that
 * later turns show. A resample that cannot tell a trait keeps the fit's value.
 */
export function withTraits(
  log: AnswerLog,
  turn: number,
  fit: PanelFit,
  refits: readonly Refit[],
  rules?: ChosenRules,
): readonly [PanelFit, ...FittedWorld[]] {
  const { notes, start, ...fitted } = fitBehaviour(log, { ...fit, rules }, turn);
  const found = TRAITS.filter((trait) => fitted[trait]);
  const membersOf = ({ members }: FittedWorld, own: Traits): FittedWorld["members"] =>
    members.map((member, k) => ({
      ...member,
      ...Object.fromEntries(
        found
          .filter((trait) => fitted[trait]?.[k] !== undefined)
          .map((trait) => [trait, own[trait]?.[k] ?? fitted[trait]?.[k]]),
      ),
    }));
  const redrawn = (world: FittedWorld, sample: readonly Poll[]): Traits =>
    found.length > 0
      ? fitBehaviour(log, { ...world, options: fit.options, rules }, turn, { items: sample, start })
      : {};
  const drawn = refits.map(({ sample, ...world }) => ({ ...world, members: membersOf(world, redrawn(world, sample)) }));
  return [{ ...fit, members: membersOf(fit, fitted), notes: [...fit.notes, ...notes] }, ...drawn];
}

/** A fit to some of the log's items, with `conformity` fitted to them in place of the rule `choice`. */
export function withConformity(
  log: AnswerLog,
  turn: number,
  fit: PanelFit,
  items: readonly Poll[],
  rules?: ChosenRules,
): PanelFit {
  const world = { ...fit, choice: undefined };
  const { conformity } = fitBehaviour(log, { ...world, rules }, turn, { items, afresh: true });
  return { ...world, members: fit.members.map((member, k) => ({ ...member, conformity: conformity?.[k] })) };
}
