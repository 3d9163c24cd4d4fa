import type { Terms } from "../../../kernel/term.js";
import { ACTIONS, TRIGGERS } from "../../../records/curators/docket.js";
import { type Measure, mean, offsets, POSITIVE, rate } from "../measure.js";

export const REFERRAL_METRICS: Terms = {
  escalationRate: { title: "escalation rate", description: "The share of tasks that meet a trigger for human review" },
  waitingTime: {
    title: "waiting time for review",
    description: "The mean time that a queued case waits until a human takes it up, in the scenario's unit of time",
  },
  lateRulings: {
    title: "share of rulings too late",
    description: "The share of queued cases on which a human rules only after the decision is locked",
  },
  backlog: {
    title: "backlog of reviews",
    description: "The mean number of cases waiting for a human when a task is screened",
  },
  humanCost: { title: "cost of human review", description: "The mean cost of human review per task" },
  triggered: {
    title: "share of tasks by trigger",
    description: "The share of tasks that meet the given trigger for human review",
  },
  humanActions: {
    title: "share of cases by action",
    description: "The share of queued cases on which a human takes the given action",
  },
};

const [TASKS, ESCALATED, QUEUED, WAIT, LATE, BACKLOG, COST, BY_TRIGGER] = offsets();
const BY_ACTION = BY_TRIGGER + TRIGGERS.length;
const reason = "no task reached the queue";

/** The tasks referred to human reviewers: how many, why, how long they waited, and what they cost. */
export const referrals: Measure = {
  size: BY_ACTION + ACTIONS.length,
  add({ curation }, sums): void {
    const { triggers, actions, queued, wait, late, backlog, cost } = curation.docket.referral;
    sums[TASKS]++;
    sums[ESCALATED] += +(triggers.length > 0);
    sums[QUEUED] += +queued;
    sums[WAIT] += wait;
    sums[LATE] += +late;
    sums[BACKLOG] += backlog;
    sums[COST] += cost;
    for (const trigger of triggers) sums[BY_TRIGGER + TRIGGERS.indexOf(trigger)]++;
    for (const action of actions) sums[BY_ACTION + ACTIONS.indexOf(action)]++;
  },
  quantities: () => [
    { metric: "escalationRate", ...rate(ESCALATED, TASKS) },
    { metric: "waitingTime", reason, ...mean(WAIT, QUEUED, POSITIVE) },
    { metric: "lateRulings", reason, ...rate(LATE, QUEUED) },
    { metric: "backlog", ...mean(BACKLOG, TASKS, POSITIVE) },
    { metric: "humanCost", ...mean(COST, TASKS, POSITIVE) },
    ...TRIGGERS.map((trigger, k) => ({ metric: "triggered", labels: { trigger }, ...rate(BY_TRIGGER + k, TASKS) })),
    ...ACTIONS.map((action, k) => ({
      metric: "humanActions",
      labels: { action },
      reason,
      ...rate(BY_ACTION + k, QUEUED),
    })),
  ],
};
