import type { MechanismExtension } from "../../../engine/mechanism.js";
import type { Outline } from "../../../records/curators/outline.js";
import { membersOf } from "../../../scenario/members.js";
import { dissenterOf } from "./dissenter.js";

const KINDS_OF_CONTEXT = 5;

export const outline: MechanismExtension = {
  kind: "mechanism",
  name: "outline",
  description: "Declares the network's design to the measures, and counts its messages",
  used: (_, needs) => needs.has("dossier"),
  design: (scenario): Outline => ({
    blind: scenario.discussion.blind,
    budgeted: scenario.budget !== undefined,
    ledger: scenario.ledger ?? false,
    docket: [scenario.ledger, scenario.disputes, scenario.objections, scenario.escalation].some(Boolean),
    methods: membersOf(scenario).map(({ tool, evidence }) => `${tool > 0} ${evidence.readings > 0 && evidence.kind}`),
    schemes: Math.max(scenario.daily?.schemes ?? 1, Object.keys(scenario.sites ?? {}).length),
    dissenter: dissenterOf(scenario),
    reliabilityContexts: new Set(scenario.reliability?.by).size / KINDS_OF_CONTEXT,
    humanRoutes: [scenario.escalation, scenario.objections].filter(Boolean).length / 2,
  }),
  traits: () => ({ allowsPanel: true }),
  compile: () => ({
    attach({ record, discussion, phases }): void {
      phases.deciding.push(() => {
        record.curation.messages = discussion.messages();
      });
    },
  }),
};
