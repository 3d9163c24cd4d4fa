import { absorption } from "./absorption/absorption.js";
import { accounts } from "./accounts/accounts.js";
import { agenda } from "./agenda/agenda.js";
import { chilling } from "./chilling/chilling.js";
import { confusion } from "./confusion/confusion.js";
import { copies } from "./copies/copies.js";
import { contexts } from "./curators/contexts.js";
import { daily } from "./curators/daily/daily.js";
import { roles } from "./curators/daily/roles.js";
import { docket } from "./curators/desk/docket.js";
import { escalation } from "./curators/desk/escalation.js";
import { objections } from "./curators/desk/objections.js";
import { dossier } from "./curators/dossier.js";
import { ability } from "./curators/learning/ability.js";
import { benchmark } from "./curators/learning/benchmark.js";
import { confusionFit } from "./curators/learning/confusion-fit.js";
import { memory } from "./curators/learning/memory.js";
import { reliability } from "./curators/learning/reliability.js";
import { scoring } from "./curators/learning/scoring.js";
import { truth } from "./curators/learning/truth.js";
import { keeper } from "./curators/ledger/keeper.js";
import { abstention } from "./curators/protocols/abstention.js";
import { retuning } from "./curators/protocols/retuning.js";
import { sites } from "./curators/protocols/sites.js";
import { checkingTool } from "./curators/protocols/tool-check.js";
import { outline } from "./curators/safeguards/outline.js";
import { safeguards } from "./curators/safeguards/safeguards.js";
import { dormancy } from "./dormancy/dormancy.js";
import { imitation } from "./imitation/imitation.js";
import { panel } from "./panel/panel.js";
import { probes } from "./probes/probes.js";
import { sentinels } from "./sentinels/sentinels.js";
import { tools } from "./tools/tools.js";
import { twins } from "./twins/twins.js";
import { variants } from "./variants/variants.js";
import { vetoes } from "./vetoes/vetoes.js";
import { withdrawal } from "./withdrawal/withdrawal.js";
import { wording } from "./wording/wording.js";

/** The built-in mechanisms, in the order in which they act. Users' mechanisms come just before the ledger. */
export const BUILT_IN_MECHANISMS = [
  // Confusion completes the drawing of the signals, so it comes before all that reads or changes them.
  ...[confusion, panel],
  // What happens to signals and claims within a task.
  ...[variants, tools, absorption, twins, wording, agenda, withdrawal, vetoes, dormancy, accounts, copies],
  // The repeated game. Sentinels stock their library under the mechanisms above. Probes overrule the others' updates.
  ...[sentinels, imitation, chilling, probes],
  // The curators: first what changes stances, then what files them, then what reads the file.
  ...[contexts, truth, ability, memory, scoring, safeguards, outline, roles, daily, dossier, reliability, benchmark],
  confusionFit,
  // The tool is paid for once the sites have said whether they used it.
  ...[sites, checkingTool, retuning, abstention, docket, objections, escalation, keeper],
] as const;

/** The sections of every mechanism in a list, as one type. */
type SectionsOf<List> = List extends readonly [infer First, ...infer Rest]
  ? (First extends { sections(fields: never): infer Own } ? Own : unknown) & SectionsOf<Rest>
  : unknown;

declare module "../scenario/schema.js" {
  interface Sections extends SectionsOf<typeof BUILT_IN_MECHANISMS> {}
}
