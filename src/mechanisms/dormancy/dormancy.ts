import type { BuiltIn } from "../../engine/mechanism.js";
import type { TaskView } from "../../engine/task-view.js";
import { Exclusion, NO_ANSWER, opposes, WAKE_CONDITIONS } from "../../records/task-record.js";
import { needsClaims } from "../../scenario/conditions.js";
import type { Fields } from "../../scenario/fields.js";
import type { Section } from "../../scenario/schema.js";

const Purpose = { newEvidence: 12, appeal: 81, wakeTime: 82 };

const NEVER = Number.POSITIVE_INFINITY;

/**
 * The delay from the deadline until a condition wakes a dormant claim. No condition knows whether the claim is sound.
 */
type WakeRule = (task: TaskView, claim: number, settings: Section<"dormancy">) => number;

const CONDITIONS: Record<Section<"dormancy">["wakeOn"][number], WakeRule> = {
  // One fresh reading of the claim's own kind and reliability arrives, and wakes the claim if it names the same option.
  "new-evidence"({ plan, record, item }, claim, { evidenceTime }): number {
    const { options, slots, scenario } = plan;
    const reliability = claim < slots.readings ? slots.reliability[claim] : scenario.evidence.reliability;
    const sound = item.uniform(Purpose.newEvidence, 0, 0) < reliability;
    const offset = sound === !slots.excludes[claim] ? 0 : 1 + item.below(options - 1, Purpose.newEvidence, 0, 1);
    const agrees = (record.truth + offset) % options === record.claims.option[claim];
    return agrees ? -evidenceTime * Math.log(item.uniform(Purpose.newEvidence, 0, 2)) : NEVER;
  },
  confidence: ({ record }, _, { confidence }): number =>
    record.answer === NO_ANSWER || record.probabilities[record.answer] < confidence ? 0 : NEVER,
  conflict({ plan, record: { claims, answer, finalStances } }, claim): number {
    const sidesWith = (reporter: number): boolean =>
      finalStances[reporter] !== NO_ANSWER && !opposes(claims, claim, finalStances[reporter]);
    return opposes(claims, claim, answer) && plan.network.reporters.some(sidesWith) ? 0 : NEVER;
  },
  appeal: ({ plan, record, response }, claim, { appeal }): number =>
    opposes(record.claims, claim, record.answer) &&
    response.uniform(Purpose.appeal, plan.slots.address[claim], 0) < appeal
      ? 0
      : NEVER,
};

const sections = ({ z, section, share, amount, flag }: Fields) => ({
  dormancy: section(
    { title: "dormancy of blocked claims", description: "Blocked claims are kept, and can be revived" },
    {
      wakeOn: z
        .array(z.enum(WAKE_CONDITIONS))
        .default([...WAKE_CONDITIONS])
        .meta({
          title: "list of revival triggers",
          description: "What revives a blocked claim that has been kept dormant",
        }),
      confidence: share.default(0.7).meta({
        title: "confidence that revives claims",
        description:
          "For the trigger `confidence`: dormant claims are revived when the decision's probability is below this",
      }),
      appeal: share.default(0.5).meta({
        title: "chance of an appeal",
        description: "For the trigger `appeal`: the chance that the author of a claim against the decision appeals",
      }),
      evidenceTime: amount.default(1).meta({
        title: "time until new evidence",
        description: "For the trigger `new-evidence`: the mean time until a fresh piece of evidence comes",
      }),
      time: amount.default(0).meta({
        title: "time to revive a claim",
        description: "The mean time that it takes to revive a dormant claim",
      }),
      upkeep: amount.default(0).meta({
        title: "cost of keeping a dormant claim",
        description: "The cost of keeping one dormant claim, on the scale of the loss",
      }),
      wakeCost: amount.default(0).meta({
        title: "cost of reviving a claim",
        description: "The cost of reviving one dormant claim, on the scale of the loss",
      }),
      publish: flag.meta({
        title: "publication of revivals",
        description: "Whether revivals of dormant claims are public, and so undo the chilling effect",
      }),
    },
  ),
});

/**
 * Excluded claims are kept in a register until a condition wakes them. One that wakes after the lock is recorded, but
 * no longer changes the loss.
 */
export const dormancy: BuiltIn<typeof sections, "dormancy"> = {
  kind: "mechanism",
  name: "dormancy",
  description: "Keeps excluded claims in a register, from which they can wake",
  sections,
  noEffect: [
    needsClaims(/^dormancy/),
    { paths: /^dormancy\.publish/, when: ({ chilling }) => !chilling, reason: "there is no chilling to undo" },
    {
      paths: /^dormancy\.(confidence|appeal|evidenceTime)/,
      when: ({ dormancy }, [, key]) =>
        !dormancy?.wakeOn.some((name) => name === (key === "evidenceTime" ? "new-evidence" : key)),
      reason: "its condition is not in dormancy.wakeOn",
    },
  ],
  sentence: () => "Blocked claims are kept, and can wake.",
  traits: () => ({ keepsMeans: true, asksEveryone: true }),
  compile: (settings) => ({
    attach(task): void {
      const { plan, record, response } = task;
      const { voiced, exclusion, read, dormant, wokenBy, wokeLate } = record.claims;
      const wakeAt = task.timer((claim) => {
        if (!read[claim]) task.comparator.reconsider(claim);
      });
      // No gate ruled on a claim that nobody reported, so no register knows of it.
      const isExcluded = (claim: number): boolean =>
        voiced[claim] === 1 && !read[claim] && exclusion[claim] !== Exclusion.unreported;
      task.phases.decided.push(() => {
        const { asleep } = task.intervention;
        wokenBy.fill(0);
        wokeLate.fill(0);
        dormant.fill(0);
        record.recoveryCost = 0;
        for (const claim of task.precedence.sortClaims(task.precedence.claims.filter(isExcluded))) {
          dormant[claim] = 1;
          record.recoveryCost += settings.upkeep;
          const delays = asleep?.includes(claim)
            ? []
            : settings.wakeOn.map((name) => CONDITIONS[name](task, claim, settings));
          const delay = Math.min(...delays);
          if (delay === NEVER) continue;
          wokenBy[claim] = 1 + WAKE_CONDITIONS.indexOf(settings.wakeOn[delays.indexOf(delay)]);
          record.recoveryCost += settings.wakeCost;
          const takes = -settings.time * Math.log(response.uniform(Purpose.wakeTime, plan.slots.address[claim], 0));
          const time = plan.deadline + delay + takes;
          wokeLate[claim] = +(time > plan.lock);
          task.trace?.({ time, kind: "wake", claim });
          wakeAt(time, claim);
        }
      });
    },
  }),
};
