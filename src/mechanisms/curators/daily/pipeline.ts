import type { TaskView } from "../../../engine/task-view.js";
import { type Candidate, type DailyStep, emptyCandidate, SCALES } from "../../../records/curators/candidate.js";
import { CHECKING, ROLES, type Role, type RolesDesign } from "../../../records/curators/role-record.js";
import type { Section } from "../../../scenario/schema.js";
import { Question } from "./question.js";
import { Step } from "./step.js";

const Purpose = { dailyEvent: 25, importance: 26 };

const [NOTICE, REPOST, IDENTITY, SUMMARY, CLASS, WORDING, FIRST_SCALE] = [0, 1, 2, 3, 4, 5, 6];
export const QUESTIONS = FIRST_SCALE + SCALES.length;
const [IS_FALSE, ASSERTS, REPOSTS] = [0, 1, 2];

/** Takes one event through the steps around the decision, which is the task's own. */
export class Pipeline {
  private readonly questions: Question[];
  private readonly staff: Record<Role, readonly number[]>;
  private readonly dissent: Step;
  private event = emptyCandidate();

  constructor(
    private readonly task: TaskView,
    private readonly settings: Section<"daily">,
    design: RolesDesign,
  ) {
    this.questions = Array.from({ length: QUESTIONS }, (_, number) => new Question(task, number));
    // Work that nobody was given falls to the first agent. A check that nobody was given is not made.
    const staffOf = (role: Role): readonly number[] =>
      design.find((held) => held.role === role)?.agents ?? (CHECKING.includes(role) ? [] : [0]);
    this.staff = Object.fromEntries(ROLES.map((role) => [role, staffOf(role)])) as typeof this.staff;
    this.dissent = new Step(task, ROLES.indexOf("dissenter"), this.staff.dissenter);
  }

  prepare(): void {
    this.event = this.task.record.curation.roles.candidate = this.drawEvent();
    this.event.dropped = this.sift();
    if (this.event.dropped) return;
    this.score();
    this.edit();
  }

  seekDissent(): void {
    const { event, dissent, task } = this;
    dissent.take();
    event.challenged = dissent.overrules(event.asserted, task.plan.scenario.roles?.trust ?? 0);
  }

  /** Adds the steps' calls to the task's cost. An event that was dropped never came to a decision, and pays for none. */
  settle(): void {
    const { record } = this.task;
    if (this.event.dropped) record.cost = record.judgingCost = 0;
    record.cost += this.event.cost;
  }

  private drawEvent(): Candidate {
    const { item, record, plan, address } = this.task;
    const isFalse = item.uniform(Purpose.dailyEvent, 0, IS_FALSE) < this.settings.falseShare;
    const offset = isFalse ? 1 + item.below(plan.options - 1, Purpose.dailyEvent, 0, ASSERTS) : 0;
    return {
      ...emptyCandidate(),
      day: address.round,
      asserted: (record.truth + offset) % plan.options,
      importance: SCALES.map((_, scale) => item.normal(Purpose.importance, 0, scale)),
    };
  }

  /** Returns the step that drops the event, if one does. */
  private sift(): DailyStep | null {
    if (this.countRight("scout", this.open(NOTICE)) === 0) return "detect";
    this.merge();
    if (!this.agreeRightly("historian", this.open(IDENTITY))) return "cluster";
    return this.summarise() ?? (this.classify() ? null : "classify");
  }

  private merge(): void {
    // Geometric, with the given mean.
    const uniform = this.task.item.uniform(Purpose.dailyEvent, 0, REPOSTS);
    const reposts = Math.floor(-Math.log(uniform) / Math.log1p(1 / this.settings.reposts));
    if (reposts > 0 && !this.agreeRightly("retriever", this.open(REPOST))) this.event.duplicates = reposts;
  }

  private summarise(): DailyStep | null {
    const question = this.open(SUMMARY);
    const faithful = this.countRight("extractor", question);
    const sound = this.carries(faithful, "extractor", question);
    if (this.staff.verifier.length > 0) {
      // Verifiers who are right fall back on a faithful summary, if anyone wrote one.
      if (this.agreeRightly("verifier", question)) return faithful > 0 ? null : "summarise";
      if (sound) return "verify";
    }
    if (!sound) this.event.garbled = "summarise";
    return null;
  }

  /** The rankers find an event if any scheme has it in the right place. */
  private classify(): boolean {
    const question = this.open(CLASS);
    let filed = 0;
    for (let scheme = 0; scheme < this.settings.schemes; scheme++) filed += +this.agreeRightly("classifier", question);
    return filed > 0;
  }

  private score(): void {
    const { event, task } = this;
    const { ranker } = this.staff;
    event.scores = event.importance.map((importance, scale) => {
      const question = this.open(FIRST_SCALE + scale);
      return ranker.reduce((sum, agent) => sum + question.estimate(agent, importance), 0) / ranker.length;
    });
    event.cost += task.purse.priceOf(ranker) * SCALES.length;
  }

  /**
   * What the editor and the governor would do with the event. Their work is paid for only if it is selected for
   * publication.
   */
  private edit(): void {
    const { event } = this;
    const { cost } = event;
    const question = this.open(WORDING);
    const sound = this.agreeRightly("editor", question);
    const governed = this.staff.governor.length > 0;
    const caught = governed && this.agreeRightly("governor", question);
    if (!sound && !caught) event.garbled ??= "publish";
    event.held = sound && governed && !caught;
    event.editingCost = event.cost - cost;
    event.cost = cost;
  }

  private open(question: number): Question {
    return this.questions[question].open();
  }

  private countRight(role: Role, question: Question): number {
    const agents = this.staff[role];
    this.event.cost += this.task.purse.priceOf(agents);
    return agents.reduce((right, agent) => right + +question.isRight(agent), 0);
  }

  private agreeRightly(role: Role, question: Question): boolean {
    return this.carries(this.countRight(role, question), role, question);
  }

  /** Whether those who are right are most of the role. A coin settles a tie. */
  private carries(right: number, role: Role, question: Question): boolean {
    const lead = 2 * right - this.staff[role].length;
    return lead === 0 ? question.toss() : lead > 0;
  }
}
