import type { Terms } from "../../../kernel/term.js";
import { type MeasureExtension, shareOfTasks } from "../measure.js";
import { curation } from "./curation.js";
import { dailyMeasure } from "./daily.js";
import { rolesMeasure } from "./daily-roles.js";
import { disputes } from "./desk.js";
import { learning } from "./learning.js";
import { principles } from "./principles.js";
import { protocols } from "./protocols.js";

const LEDGER_METRICS: Terms = {
  ARR: {
    title: "share of decisions reproduced",
    description: "ARR: the share of decisions that can be reproduced from their entries in the ledger",
  },
};

/** ARR: the share of decisions that their ledger entries give again. */
const ledger: MeasureExtension = {
  kind: "measure",
  name: "ledger",
  description: "The share of decisions that their ledger entries give again",
  metrics: LEDGER_METRICS,
  needs: ["ledger"],
  compile: () => shareOfTasks("ARR", ({ curation }) => curation.replays),
};

export const CURATOR_MEASURES: MeasureExtension[] = [
  protocols,
  learning,
  disputes,
  ledger,
  curation,
  principles,
  dailyMeasure,
  rolesMeasure,
];
