import { LoggedStudy } from "../../analysis/experiment/logged-study.js";
import type { Experiment, LoggedSystem } from "../../analysis/experiment/system-log.js";
import { BASELINE, type Terms } from "../../analysis/theory/certificates/certificate.js";
import { CERTIFICATES } from "../../analysis/theory/certificates.js";
import { SYSTEM } from "../../analysis/theory/observations.js";
import { InputError, unlessRefused } from "../../kernel/input-error.js";
import { certify as settingsSchema } from "../../scenario/certify-schema.js";
import type { Cell } from "../../scenario/design.js";
import type { Setup } from "../../session/setup.js";
import { average } from "../../stats/sums.js";
import { attackBudget } from "../check/attack-budget.js";
import { type Case, caseOf } from "../check/cases.js";
import { loggedDomains } from "../check/logs.js";
import type { StudyEffects } from "../check/verdicts.js";
import { attackedArm, variantsOf } from "./arms.js";
import { type Certification, LEAST } from "./cases.js";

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
  { index, scenario, values }: Cell,
  experiment: Experiment,
): Certification<Case> & { studies: StudyEffects[][] } {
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
    margins: (scenario.certify ?? settingsSchema.parse({})).margins,
    variants: variantsOf(scenario),
    moreTools: moreToolsIn(replicates),
  };
  // A scenario that describes no simulated world may not bear the usual attack, and then hashes only what it declares.
  const attacked = unlessRefused(() => design.cellUnder(index, attackedArm(scenario)).scenario);
  const cases = CERTIFICATES.map(({ kind, name }) => ({
    ...caseOf({ kind, name, params: terms }, scenario, plans),
    cell: values,
    ...(attacked && { attack: attackBudget({ ...attacked, arms: undefined, domains: undefined }) }),
  }));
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
