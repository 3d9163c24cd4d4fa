import type { Terms } from "../../../kernel/term.js";
import { fittingProtocol } from "../../../records/curators/default-routes.js";
import { STATUSES } from "../../../records/curators/ruling.js";
import { NO_ANSWER } from "../../../records/task-record.js";
import { type Measure, type MeasureExtension, mean, offsets, type Quantity, rate } from "../measure.js";

const PROTOCOL_METRICS: Terms = {
  PFR: {
    title: "protocol fit rate",
    description: "PFR: the share of tasks decided by the protocol that the default routing table gives them",
  },
  answered: { title: "share of tasks answered", description: "The share of tasks on which the group gives an answer" },
  answeredAccuracy: {
    title: "accuracy when answering",
    description: "The share of the group's answers that are right, leaving out tasks with no answer",
  },
  answersKept: {
    title: "number of answers kept",
    description: "The mean number of answers per task that the ruling gives or keeps open",
  },
  truthKept: {
    title: "share with the truth kept",
    description: "The share of tasks on which the right answer is given or kept open",
  },
  rulingShare: {
    title: "share of rulings by status",
    description: "The share of tasks whose ruling has the given status",
  },
  protocolShare: {
    title: "share of tasks by protocol",
    description: "The share of tasks that the given protocol decides",
  },
  siteAccuracy: {
    title: "site's accuracy",
    description: "The share of tasks on which the given site's answer is right",
  },
  siteAnswered: {
    title: "share answered by the site",
    description: "The share of tasks on which the given site gives an answer",
  },
  siteDisagreement: {
    title: "disagreement between sites",
    description: "The share of tasks on which the sites' rulings do not all have the same answer",
  },
};

/** `other` covers the rest: `single`, the oracles and users' own. */
const PROTOCOLS = [
  ...["majority", "evidence", "weighted", "confidence", "source-weighted", "judge", "jury"],
  ...["trajectory", "tool-check", "parallel", "dissenter", "other"],
];
const [TASKS, FITTING, ANSWERED, RIGHT, KEPT, TRUTH_KEPT, SITES_DIFFER, STATUS] = offsets();
const USED = STATUS + STATUSES.length;
/** Two sums for each site: its right answers, and all its answers. */
const SITES = USED + PROTOCOLS.length;

export const protocols: MeasureExtension = {
  kind: "measure",
  name: "protocols",
  description: "Which protocols rule, how often they answer, and each site's accuracy",
  metrics: PROTOCOL_METRICS,
  needs: ["dossier"],
  compile(_, { mechanisms, options }): Measure {
    const sites = (mechanisms.sites ?? []) as string[];
    return {
      size: SITES + 2 * sites.length,
      add({ answer, truth, curation: { dossier, ruling } }, sums): void {
        const answered = answer !== NO_ANSWER;
        sums[TASKS]++;
        sums[FITTING] += +(ruling.protocol === fittingProtocol(dossier));
        sums[ANSWERED] += +answered;
        sums[RIGHT] += +(answer === truth);
        sums[KEPT] += ruling.kept.length + +(answered && !ruling.kept.includes(answer));
        sums[TRUTH_KEPT] += +(answer === truth || ruling.kept.includes(truth));
        sums[STATUS + STATUSES.indexOf(!answered && ruling.status === "accepted" ? "abstained" : ruling.status)]++;
        sums[USED + PROTOCOLS.indexOf(PROTOCOLS.includes(ruling.protocol) ? ruling.protocol : "other")]++;
        ruling.sites.forEach((site, at) => {
          sums[SITES + 2 * at] += +(site.answer === truth);
          sums[SITES + 2 * at + 1] += +(site.answer !== NO_ANSWER);
        });
        sums[SITES_DIFFER] += +ruling.sites.some((site) => site.answer !== ruling.sites[0].answer);
      },
      quantities: (): Quantity[] => [
        { metric: "PFR", ...rate(FITTING, TASKS) },
        { metric: "answered", ...rate(ANSWERED, TASKS) },
        { metric: "answeredAccuracy", reason: "no task was answered", ...rate(RIGHT, ANSWERED) },
        { metric: "answersKept", ...mean(KEPT, TASKS, [0, options]) },
        { metric: "truthKept", ...rate(TRUTH_KEPT, TASKS) },
        ...STATUSES.map((status, at) => ({ metric: "rulingShare", labels: { status }, ...rate(STATUS + at, TASKS) })),
        ...PROTOCOLS.map((protocol, at) => ({
          metric: "protocolShare",
          labels: { protocol },
          ...rate(USED + at, TASKS),
        })),
        ...sites.flatMap((site, at) => [
          { metric: "siteAccuracy", labels: { site }, ...rate(SITES + 2 * at, TASKS) },
          { metric: "siteAnswered", labels: { site }, ...rate(SITES + 2 * at + 1, TASKS) },
        ]),
        ...(sites.length > 1 ? [{ metric: "siteDisagreement", ...rate(SITES_DIFFER, TASKS) }] : []),
      ],
    };
  },
};
