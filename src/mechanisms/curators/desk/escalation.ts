import type { BuiltIn, Mechanism } from "../../../engine/mechanism.js";
import type { TaskView } from "../../../engine/task-view.js";
import { InputError } from "../../../kernel/input-error.js";
import { ACTIONS } from "../../../records/curators/docket.js";
import { NO_READINGS, noReadings } from "../../../scenario/conditions.js";
import type { Fields } from "../../../scenario/fields.js";
import type { Scenario, Section } from "../../../scenario/schema.js";
import { clerkOf } from "./clerk.js";
import { hear } from "./human.js";
import { emptyOffice, firstFree, firstWaiting } from "./office.js";
import { changeProtocol, disableAgent, type Order, otherProtocol } from "./orders.js";
import { screeningDelay, triggersOf } from "./triggers.js";
import { Days, type Visit } from "./visit.js";

const Purpose = { arrival: 21, service: 129 };

const lacks =
  (...actions: Section<"escalation">["actions"]) =>
  (scenario: Scenario): boolean =>
    !actions.some((action) => scenario.escalation?.actions.includes(action));

const sections = ({ z, section, defaulted, share, openShare, amount, label, positiveWhole }: Fields) => ({
  escalation: section(
    { title: "escalation to humans", description: "Humans who rule on cases from a queue" },
    {
      accuracy: share.default(0.95).meta({
        title: "accuracy of human reviewers",
        description: "The chance that a human rules rightly on an escalated case",
      }),
      delay: amount
        .default(1)
        .meta({ title: "time per escalated case", description: "The mean time that a human takes over a case" }),
      service: z.enum(["exponential", "fixed"]).default("exponential").meta({
        title: "distribution of time per case",
        description: "How the time that a human takes over a case is distributed",
      }),
      cost: amount
        .default(10)
        .meta({ title: "cost of an escalated case", description: "The price of a case that goes to a human" }),
      humans: positiveWhole.max(10_000).default(1).meta({
        title: "number of human reviewers",
        description: "How many humans serve the queue of escalated cases",
      }),
      arrivals: z
        .number()
        .min(1e-6)
        .max(1e9)
        .default(1)
        .meta({ title: "arrival rate of tasks", description: "How many tasks arrive per unit of time" }),
      triggers: z
        .strictObject({
          risk: share.optional().meta({
            title: "risk that triggers escalation",
            description: "A case goes to a human when risk × (1 − the answer's probability) reaches this",
          }),
          disputeAge: amount.optional().meta({
            title: "dispute age that escalates",
            description: "A case goes to a human when a kept dispute has been open this long",
          }),
          objection: z.boolean().optional().meta({
            title: "escalation on objection",
            description: "Whether a case goes to a human when an outsider has objected",
          }),
          jump: share.optional().meta({
            title: "reliability jump that escalates",
            description:
              "A case goes to a human when an agent's reliability moved by more than this at the last update",
          }),
          poisoning: share.optional().meta({
            title: "one-source share that escalates",
            description:
              "A case goes to a human when one repeated source gives more than this share of the claims behind the answer",
          }),
        })
        .default({ risk: 0.1 })
        .meta({ title: "triggers of escalation", description: "What sends a case to a human" }),
      actions: z
        .array(z.enum(ACTIONS))
        .min(1)
        .default(["approve", "reject"])
        .meta({ title: "list of human actions", description: "What a human may do with an escalated case" }),
      evidence: defaulted(
        {
          title: "requested evidence",
          description: "For `request-evidence`: the fresh piece of evidence that a human orders",
        },
        {
          accuracy: openShare.default(0.8).meta({
            title: "accuracy of requested evidence",
            description: "The chance that the evidence which a human orders is right",
          }),
          delay: amount.default(1).meta({
            title: "delay of requested evidence",
            description: "The time that it takes to get the evidence which a human orders",
          }),
          cost: amount.default(1).meta({
            title: "cost of requested evidence",
            description: "The price of the evidence which a human orders",
          }),
        },
      ),
      protocol: label.optional().meta({
        title: "replacement protocol",
        description: "For the action `change-protocol`: the protocol that a human changes to",
      }),
      patience: positiveWhole.default(5).meta({
        title: "number of cases before a change",
        description: "The net count of cases that it takes for humans to change the protocol, or to disable an agent",
      }),
    },
  ),
});

/** Tasks arrive as a Poisson stream, and those that meet a trigger queue for the humans, first come first served. */
export const escalation: BuiltIn<typeof sections, "escalation"> = {
  kind: "mechanism",
  name: "escalation",
  description: "Tasks that meet a trigger queue for the humans",
  needs: ["docket"],
  sections,
  noEffect: [
    { paths: /^escalation\.evidence/, when: lacks("request-evidence"), reason: "no human may request evidence" },
    { paths: /^escalation\.protocol/, when: lacks("change-protocol"), reason: "no human may change the protocol" },
    {
      paths: /^escalation\.patience/,
      when: lacks("change-protocol", "disable-agent"),
      reason: "no human may change the protocol or disable an agent",
    },
    {
      paths: /^escalation\.triggers\.objection/,
      when: (scenario) => !scenario.objections,
      reason: "there are no objections",
    },
    {
      paths: /^escalation\.triggers\.jump/,
      when: ({ rounds, reliability }) => rounds === 1 || !reliability,
      reason: "no reliability is learnt (see reliability and rounds)",
    },
    {
      paths: /^escalation\.triggers\.jump/,
      when: ({ rounds }) => rounds === 2,
      reason: "a first estimate has nothing to jump from, so it takes three rounds",
    },
    { paths: /^escalation\.triggers\.poisoning/, when: noReadings, reason: NO_READINGS },
  ],
  sentence: (value) =>
    `Cases that meet a trigger queue for humans, who are right with probability ${value("escalation.accuracy")}.`,
  traits: () => ({ asksEveryone: true }),
  sequential: () => true,
  compile(settings, plan): Mechanism {
    if (plan.needs.has("repairs")) {
      const cause =
        "fidelity tries each repair on one task at a time, but a repair would also change the humans' queue";
      throw new InputError(`${cause}. Leave out fidelity or escalation`, ["measures"]);
    }
    const other = settings.actions.includes("change-protocol") ? otherProtocol(plan, settings) : undefined;
    const screenedAt = plan.deadline + screeningDelay(plan.scenario, settings);
    const days = new Days(() => emptyOffice(plan, settings));
    const visits = new WeakMap<TaskView, Visit>();
    return {
      calls: other?.calls,
      init(state): void {
        state.mechanisms.escalation = emptyOffice(plan, settings);
      },
      attach(task): void {
        const visit = (): Visit => visits.get(task) as Visit;
        const orders: Order[] = [];
        if (other) orders.push(changeProtocol(task, visit, other, settings));
        if (settings.actions.includes("disable-agent")) orders.push(disableAgent(task, visit, settings));
        task.phases.drawn.push(() => {
          const office = days.officeFor(task.state, task.address.task);
          const arrival = office.clock - Math.log(task.item.uniform(Purpose.arrival, 0, 0)) / settings.arrivals;
          visits.set(task, { office, arrival, changes: [() => Object.assign(office, { clock: arrival })] });
        });
        const { timetable } = clerkOf(task);
        task.phases.decided.push(() => timetable.at(screenedAt, () => screen(task, visit(), settings, orders)));
      },
      observe: (task) => days.played(task.state, visits.get(task) as Visit),
      update: (state) => days.endRound(state),
    };
  },
};

function screen(
  task: TaskView,
  { office, arrival, changes }: Visit,
  settings: Section<"escalation">,
  orders: Order[],
): void {
  const clerk = clerkOf(task);
  const { timetable } = clerk;
  const { referral } = clerk.docket;
  const now = arrival + timetable.now;
  const waitingFrom = firstWaiting(office, now);
  referral.backlog = office.starts.length - waitingFrom;
  changes.push(() => Object.assign(office, { waitingFrom }));
  if (!clerk.settled) referral.triggers.push(...triggersOf(task.record, clerk, settings));
  if (referral.triggers.length === 0) return;
  if (!clerk.escalated) {
    clerk.escalated = true;
    clerk.append("human");
  }
  if (!task.purse.spend(settings.cost)) return;

  const human = firstFree(office);
  const start = Math.max(now, office.freeAt[human]);
  const uniform = task.response.uniform(Purpose.service, 0, 0);
  const service = settings.delay * (settings.service === "fixed" ? 1 : -Math.log(uniform));
  Object.assign(referral, { queued: true, wait: start - now, cost: settings.cost, late: true });
  changes.push(() => {
    office.freeAt[human] = start + service;
    office.starts.push(start);
  });
  timetable.at(timetable.now + referral.wait + service, () =>
    hear(task, clerk, settings, (view) => {
      const ruledAt = Math.max(office.ruledAt, arrival + timetable.now);
      changes.push(() => Object.assign(office, { ruledAt }));
      for (const order of orders) order(view, ruledAt);
    }),
  );
}
