import type { BuiltIn } from "../../../engine/mechanism.js";
import type { TaskView } from "../../../engine/task-view.js";
import type { Fields } from "../../../scenario/fields.js";
import type { Section } from "../../../scenario/schema.js";
import { type Clerk, clerkOf } from "./clerk.js";
import { fallibleAnswer, leaning } from "./draws.js";
import { bareGround, describe } from "./grounds.js";

const Purpose = { outsider: 22, objectionReview: 128 };

const LOOKS = 0;
const WHEN = 1;
const WHO = 2;
const VIEW = 3;

const sections = ({ section, share, amount }: Fields) => ({
  objections: section(
    { title: "outside objections", description: "Outsiders look at decisions, and object if they disagree" },
    {
      rate: share
        .default(0.1)
        .meta({ title: "chance of outside scrutiny", description: "The chance that an outsider looks at a decision" }),
      accuracy: share
        .default(0.8)
        .meta({ title: "accuracy of outside experts", description: "The chance that an outside expert is right" }),
      communities: section(
        { title: "source communities", description: "Outsiders who are source communities" },
        {
          share: share.default(0.5).meta({
            title: "share of source communities",
            description: "The share of outsiders who are source communities",
          }),
          accuracy: share.default(0.7).meta({
            title: "accuracy of source communities",
            description: "The chance that a source community is right",
          }),
        },
      ),
      window: amount.default(1).meta({
        title: "time window for objections",
        description: "Outsiders look at a decision at a uniform time within this long after the deadline",
      }),
      review: share.default(0.8).meta({
        title: "accuracy of objection reviews",
        description: "The chance that the review of an objection rules rightly",
      }),
      cost: amount
        .default(1)
        .meta({ title: "cost of reviewing an objection", description: "The price of the review of one objection" }),
    },
  ),
});

/** An expert or a source community looks at a decision, and objects if it disagrees. A review rules on that. */
export const objections: BuiltIn<typeof sections, "objections"> = {
  kind: "mechanism",
  name: "objections",
  description: "Outsiders object to decisions, and a review rules on that",
  needs: ["docket"],
  sections,
  sentence: (value) =>
    `An outsider looks at a decision with probability ${value("objections.rate")}, and objects to it if they disagree.`,
  compile: (settings, { deadline }) => ({
    attach(task): void {
      const clerk = clerkOf(task);
      task.phases.decided.push(() => {
        if (uniform(task, LOOKS) >= settings.rate) return;
        clerk.timetable.at(deadline + settings.window * uniform(task, WHEN), () => object(task, clerk, settings));
      });
    },
  }),
};

function uniform({ item }: TaskView, index: number): number {
  return item.uniform(Purpose.outsider, 0, index);
}

function object(task: TaskView, clerk: Clerk, { communities, review, cost, ...experts }: Section<"objections">): void {
  const { record, response, plan } = task;
  const isCommunity = communities !== undefined && uniform(task, WHO) < communities.share;
  const { accuracy } = isCommunity ? communities : experts;
  const answer = fallibleAnswer(task, accuracy, uniform(task, VIEW));
  if (answer === clerk.answer || clerk.settled) return;
  const { type, reason } = describe(record, isCommunity ? bareGround(record, "source") : "judgement");
  const position = clerk.file({
    ...{ type, reason: `${isCommunity ? "a source community" : "an expert"} ${reason}` },
    ...{ author: -1, target: clerk.docket.versions.length - 1, answer, evidence: [], confidence: accuracy },
  });
  // An objection whose review the budget cannot pay for stays unresolved.
  if (task.purse.spend(cost)) {
    const upheld = response.uniform(Purpose.objectionReview, 0, 0) < review === (answer === record.truth);
    const confidence = (accuracy * review) / (accuracy * review + (1 - accuracy) * (1 - review));
    if (upheld) clerk.overrule(answer, leaning(plan.options, answer, confidence), "objection");
    else clerk.mark((_, at) => at === position, { state: "withdrawn", valid: false });
  }
  clerk.append("objection");
}
