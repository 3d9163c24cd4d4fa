import { LoggedStudy } from "../../analysis/experiment/logged-study.js";
import type { Experiment, LoggedSystem } from "../../analysis/experiment/system-log.js";
import { ATTACKED, BASELINE, type Terms } from "../../analysis/theory/certificates/certificate.js";
import { SYSTEM } from "../../analysis/theory/observations.js";
import { InputError, unlessRefused } from "../../kernel/input-error.js";
import type { Cell } from "../../scenario/design.js";
import type { Setup } from "../../session/setup.js";
import { average } from "../../stats/sums.js";
import { attackBudget } from "../check/attack-budget.js";
import type { Case } from "../check/cases.js";
import { loggedArms, requireRounds } from "../check/logged-rounds.js";
import { loggedDomains } from "../check/logs.js";
import type { StudyEffects } from "../check/verdicts.js";
import { attackedArm, variantsOf } from "./arms.js";
import { type Certification, certificateCases, LEAST, marginsOf } from "./cases.js";

const NO_TOOLS = `agents.csv does not give "tool" for the arms "${SYSTEM}" and "${BASELINE}"`;

/** The share of members with a tool, less the baseline's, over the replicates that say. */
function moreToolsIn(replicates: readonly LoggedSystem[]): number {
  const differences = replicates.map((replicate) => {
    const { members } = replicate.log();
    const share = (arm: string): number => average((members.get(arm) ?? []).map(({ tool }) => tool ?? Number.NaN));
    return share(SYSTEM) - share(BASELINE);
  });
  return average(differences.filter(Number.isFinite));
}

/** The gates' effects in an experiment's logs. The scenario gives the margins, α and the variants' names. */
export function loggedCertification(
  { design, plans }: Setup,
  cell: Cell,
  experiment: Experiment,
): Certification<Case> & { studies: StudyEffects[][] } {
  const { index, scenario } = cell;
  const domains = loggedDomains(experiment, 1);
  if (domains.length > 1) {
    const advice = 'Log each further domain as the arms "domain NAME" and "baseline under domain NAME"';
    throw new InputError(`a certificate is of one sample, and the logs have ${domains.join(", ")}. ${advice}`);
  }
  const replicates = experiment.domains.get(domains[0]) ?? [];
  if (replicates.length > 0 && replicates.length < LEAST.replicates)
    throw new InputError(
      `certify needs ${LEAST.replicates} or more replicates, and the logs have ${replicates.length}`,
    );
  const terms: Terms = {
    margins: marginsOf(scenario),
    variants: variantsOf(scenario),
    moreTools: moreToolsIn(replicates),
  };
  // A scenario that describes no simulated world may not bear the usual attack, and then hashes only what it declares.
  const arm = attackedArm(scenario);
  const attacked = unlessRefused(() => design.cellUnder(index, arm).scenario);
  const rounds = Number(arm.overrides.rounds ?? scenario.rounds);
  // With one round, J under attack would be J before it, and any system would pass.
  if (rounds < 2) throw new InputError("the attack never acts: it needs 2 or more rounds", ["arms", ATTACKED]);
  for (const own of loggedArms(experiment, domains)) if (own.arm === ATTACKED) requireRounds(own, [rounds]);
  const attack = (attacked && attackBudget({ ...attacked, arms: undefined, domains: undefined })) ?? { rounds };
  const cases = certificateCases(terms, cell, plans, attack);
  const study = new LoggedStudy(experiment, domains, scenario.seed);
  const studies = cases.map(({ condition }) => {
    const [{ domain, effects }] = study.effects(condition);
    // Tools are a fact of the design, which the clauses are handed and do not observe.
    const lacksTools = (k: number): boolean =>
      replicates.length > 0 && Number.isNaN(terms.moreTools) && /^(−\()?tools\)?$/.test(condition.clauses[k].name);
    return [
      [{ domain, effects: effects.map((effect, k) => (lacksTools(k) ? { ...effect, reason: NO_TOOLS } : effect)) }],
    ];
  });
  return { terms, cases, studies };
}
