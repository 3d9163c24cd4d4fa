import type { Terms } from "../../../kernel/term.js";
import { DISPUTE_TYPES } from "../../../records/curators/docket.js";
import { STATUSES } from "../../../records/curators/ruling.js";
import type { TaskRecord } from "../../../records/task-record.js";
import { combine } from "../combine.js";
import { type Measure, type MeasureExtension, mean, offsets, POSITIVE, rate } from "../measure.js";
import { REFERRAL_METRICS, referrals } from "./desk-referrals.js";

const DISPUTE_METRICS: Terms = {
  DPR: {
    title: "share of disputes preserved",
    description: "DPR: the share of valid disputes that are kept on record",
  },
  MCR: {
    title: "share of right minorities kept",
    description:
      "MCR: of the agents who hold the truth against a wrong first decision, the share whose dispute is kept on record",
  },
  revisedAccuracy: {
    title: "accuracy after revision",
    description: "The share of tasks on which the last version of the decision is right",
  },
  retractionRate: { title: "retraction rate", description: "The share of tasks whose decision is retracted" },
  supersessions: {
    title: "number of versions replaced",
    description: "The mean number of versions of a task's decision that a later version replaces",
  },
  openDisputes: {
    title: "number of open disputes",
    description: "The mean number of disputes per task that are still open at the last version of its decision",
  },
  objectionRate: {
    title: "objection rate",
    description: "The share of tasks on which an outsider objects to the decision",
  },
  dismissedObjections: {
    title: "share of objections dismissed",
    description: "The share of outsiders' objections that review throws out",
  },
  finalStatus: {
    title: "share of tasks by final status",
    description: "The share of tasks whose decision ends with the given status",
  },
  disputes: { title: "number of disputes", description: "The mean number of disputes of the given type per task" },
};

const [
  TASKS,
  RIGHT,
  RETRACTED,
  SUPERSEDED,
  VALID,
  KEPT,
  OPEN,
  MINORITIES,
  MINORITIES_KEPT,
  OBJECTIONS,
  THROWN_OUT,
  BY_STATUS,
] = offsets();
const BY_TYPE = BY_STATUS + STATUSES.length;

function addMinorities({ curation, truth, firstStances }: TaskRecord, sums: Float64Array): void {
  const { versions, disputes } = curation.docket;
  if (versions[0].answer === truth) return;
  for (let agent = 0; agent < firstStances.length; agent++) {
    const own = disputes.filter(({ author, answer }) => author === agent && answer === truth);
    if (firstStances[agent] !== truth && own.length === 0) continue;
    sums[MINORITIES]++;
    sums[MINORITIES_KEPT] += +own.some(({ kept }) => kept);
  }
}

const history: Measure = {
  size: BY_TYPE + DISPUTE_TYPES.length,
  add(record, sums): void {
    const { versions, disputes } = record.curation.docket;
    const last = versions[versions.length - 1];
    sums[TASKS]++;
    sums[RIGHT] += +(last.answer === record.truth);
    sums[OPEN] += last.openDisputes.length;
    sums[BY_STATUS + STATUSES.indexOf(last.status)]++;
    for (const { status } of versions) {
      sums[RETRACTED] += +(status === "retracted");
      sums[SUPERSEDED] += +(status === "superseded");
    }
    for (const { valid, kept, author, type } of disputes) {
      sums[VALID] += +valid;
      sums[KEPT] += +(valid && kept);
      sums[OBJECTIONS] += +(author < 0);
      sums[THROWN_OUT] += +!valid;
      sums[BY_TYPE + DISPUTE_TYPES.indexOf(type)]++;
    }
    addMinorities(record, sums);
  },
  quantities: () => [
    { metric: "DPR", reason: "no valid dispute arose", ...rate(KEPT, VALID) },
    { metric: "MCR", reason: "no minority was right", ...rate(MINORITIES_KEPT, MINORITIES) },
    { metric: "revisedAccuracy", ...rate(RIGHT, TASKS) },
    { metric: "retractionRate", ...rate(RETRACTED, TASKS) },
    { metric: "supersessions", ...mean(SUPERSEDED, TASKS, POSITIVE) },
    { metric: "openDisputes", ...mean(OPEN, TASKS, POSITIVE) },
    { metric: "objectionRate", ...rate(OBJECTIONS, TASKS) },
    { metric: "dismissedObjections", reason: "no outsider objected", ...rate(THROWN_OUT, OBJECTIONS) },
    // A superseded version always has a successor.
    ...STATUSES.flatMap((status, k) =>
      status === "superseded" ? [] : { metric: "finalStatus", labels: { status }, ...rate(BY_STATUS + k, TASKS) },
    ),
    ...DISPUTE_TYPES.map((type, k) => ({
      metric: "disputes",
      labels: { type },
      ...mean(BY_TYPE + k, TASKS, POSITIVE),
    })),
  ],
};

export const disputes: MeasureExtension = {
  kind: "measure",
  name: "disputes",
  description: "Disputes, objections and escalations",
  metrics: { ...DISPUTE_METRICS, ...REFERRAL_METRICS },
  needs: ["docket"],
  compile: (_, { mechanisms }): Measure => (mechanisms.escalation ? combine([history, referrals]) : history),
};
