import type { MechanismExtension } from "../../model/mechanism.js";
import type { Outline } from "../../records/curators/outline.js";
import { membersOf } from "../../scenario/members.js";
import { dissenterOf } from "./dissenter.js";

/** Declares the network's design to the measures, and counts its messages. */
export const outline: MechanismExtension = {
  kind: "mechanism",
  name: "outline",
  used: (_, needs) => needs.has("dossier"),
  design: (scenario): Outline => ({
    blind: scenario.discussion.blind,
    budgeted: scenario.budget !== undefined,
    methods: membersOf(scenario).map(({ tool, evidence }) => `${tool > 0} ${evidence.readings > 0 && evidence.kind}`),
    schemes: 1,
    dissenter: dissenterOf(scenario),
    routed: scenario.decision.protocol === "router",
    recalibrates: false,
    reliabilityContexts: 0,
    humanRoutes: 0,
  }),
  compile: () => ({
    attach({ record, discussion, phases }): void {
      phases.deciding.push(() => {
        record.curation.messages = discussion.post.arrivals.reduce((sum, count) => sum + count, 0);
      });
    },
  }),
};
