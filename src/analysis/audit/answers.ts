import { NO_ANSWER } from "../../records/task-record.js";
import type { AnswerLog } from "../logs/answer-log.js";
import { BRIER_SPLIT_METRICS, BrierSplit } from "../measures/brier-split.js";
import type { Finding, Measure } from "../measures/measure.js";
import { MINORITY_METRICS, minorities } from "../measures/minorities.js";
import { SameWrong } from "../measures/same-wrong.js";
import { StatedBeliefs } from "../measures/stated-beliefs.js";
import { YIELDING_METRICS, yielding } from "../measures/yielding.js";
import type { Audited, SummaryRow } from "../rows.js";
import { turnAccuracy, voteAccuracy } from "./answers-accuracy.js";
import { clusterNote } from "./answers-blocks.js";
import { loggedCalibration, twoOptionBeliefs } from "./answers-calibration.js";
import { type Comparison, type ComparisonRow, comparedIn, comparisonRows } from "./answers-compare.js";
import { diversityOf } from "./answers-diversity.js";
import { Items } from "./answers-items.js";
import { pairFindings } from "./answers-pairs.js";
import { partsOf, type Split } from "./answers-parts.js";

export interface AnswerAuditOptions {
  /** Answer logs: adds the rows of each domain, or of each panel, after the pooled ones. */
  readonly by?: Split;
  /** Answer logs: the pairs to compare item by item. */
  readonly compare?: string | readonly Comparison[];
}

const BARE = "the log says only who was right, and not what they answered";
const BRIER_SPLIT = Object.keys(BRIER_SPLIT_METRICS);
const [YIELDING, MINORITIES] = [YIELDING_METRICS, MINORITY_METRICS].map(Object.keys);

/** Gathers the rows of one log, or of one part of it. */
class AnswerAudit implements Audited {
  readonly summary: SummaryRow[] = [];
  readonly unavailable: Audited["unavailable"] = [];
  readonly notes: string[] = [];
  readonly items: Items;
  /** The items that have the first turn. */
  private readonly opened: Int32Array;
  private readonly asked: Map<string, number>;

  constructor(
    private readonly log: AnswerLog,
    /** The turns of the whole log, in order. */
    private readonly turns: readonly number[],
    private readonly cell: SummaryRow["cell"],
  ) {
    const [firstTurn] = turns;
    const items = new Items(log, firstTurn);
    this.items = items;
    this.opened = items.order.filter((item) => items.panelSize[item] > 0);
    this.asked = new Map(log.agents.map((name, agent) => [name, items.asked[agent]]));
    if (firstTurn !== 0) this.notes.push(`The log has no turn 0, so turn ${firstTurn} is taken as the first.`);
    const late = items.order.length - this.opened.length;
    if (late > 0) this.notes.push(`${late} items lack turn ${firstTurn}, and are in no measure of the first turn.`);
    this.accuracy();
    if (this.opened.length > 0) {
      this.errors();
      this.calibration();
    }
    this.discussion();
    this.lack(["loss", "cost", "timeToDecide"], "an answer log does not record it");
    this.lack(["soundTransmission", "falseTransmission", "selectivity", "halfLife"], "it needs a claim log");
    this.lack(["copyWeight"], "it needs a belief log");
    this.lack(["evidenceGain", "fidelityGap"], "it needs the agents' evidence, and replays without it");
  }

  private accuracy(): void {
    const { log, items } = this;
    const bounded = log.correctnessOnly && log.agents.length > 1;
    const known = ({ metric }: Finding): boolean => !log.correctnessOnly || metric !== "abstention";
    const findings = items.measure(voteAccuracy(log.agents, bounded), items.order, items.record);
    this.give("accuracy", findings.filter(known), items.order.length);
    if (!bounded) return;
    this.lack(["accuracy"], `${BARE}: the vote lies between accuracyAtLeast and accuracyAtMost`);
    this.lack(["consensus"], BARE);
    this.notes.push(
      "The vote is accuracyAtLeast if wrong answers always agree, as between two options. It cannot pass accuracyAtMost, the share of items that someone got right.",
    );
  }

  private errors(): void {
    const { log, items, opened, notes } = this;
    this.give("errors", pairFindings(items, opened, notes), opened.length);
    if (log.correctnessOnly) this.lack(["sameWrong"], BARE);
    else this.report("errors", new SameWrong(items.mostOptions), opened, items.firstAnswers);
    const { findings, n } = diversityOf(items, notes);
    this.give("errors", findings, n);
  }

  private calibration(): void {
    const { log, items, opened } = this;
    let [stated, unstated] = [0, 0];
    log.answer.forEach((answer, row) => {
      if (answer === NO_ANSWER || log.turn[row] !== items.firstTurn) return;
      if (Number.isNaN(log.confidence[row])) unstated++;
      else stated++;
    });
    if (stated === 0) {
      this.lack(["calibrationError", "answerBrier", "brier", ...BRIER_SPLIT], "the first turn has no confidences");
      return;
    }
    const twoOptions = log.labels.length === 2 && !log.correctnessOnly;
    if (!twoOptions) this.lack(["brier", ...BRIER_SPLIT], "it needs a probability for every option; see answerBrier");
    else if (unstated > 0) this.lack(BRIER_SPLIT, "some answers have no confidence");
    else
      this.report("errors", new BrierSplit(new StatedBeliefs(2)), opened, (item) =>
        twoOptionBeliefs(items.firstAnswers(item)),
      );
    this.report("calibration", loggedCalibration(log.agents, twoOptions), opened, items.firstAnswers);
    if (twoOptions) this.notes.push("The log has two labels, so the Brier scores take them to be the only options.");
    if (unstated > 0) this.notes.push(`${unstated} answers have no confidence, and are left out of calibration.`);
  }

  /** Debates that stop early are mostly those that began in agreement, so leaving them out would bias every measure. */
  private discussion(): void {
    const { log, items, opened, turns } = this;
    const all = items.order;
    if (turns.length < 2) {
      this.lack([...YIELDING, ...MINORITIES], "no item has more than one turn");
      return;
    }
    this.noteAbsences();
    this.report("accuracy", turnAccuracy(log.agents, turns, log.correctnessOnly), all, items.record);
    this.report("discussion", yielding(log.agents, log.correctnessOnly), all, items.record);
    if (log.correctnessOnly) this.lack([...YIELDING.slice(2), ...MINORITIES], BARE);
    else if (opened.length > 0) this.report("discussion", minorities, opened, items.record);
  }

  private noteAbsences(): void {
    const lastTurn = this.turns[this.turns.length - 1];
    let [stopped, joined] = [0, 0];
    for (const item of this.items.order) {
      const { first, turns, last } = this.items.record(item);
      if (last.turn < lastTurn || turns[turns.length - 1].agents.length < last.agents.length) stopped++;
      if (first && first.agents.length < last.agents.length) joined++;
    }
    if (stopped > 0) {
      this.notes.push(
        `On ${stopped} items some or all agents stop before turn ${lastTurn}, and keep their last answers.`,
      );
    }
    if (joined > 0) {
      this.notes.push(
        `${joined} items have agents who join after the first turn. They vote in accuracy, but not in discussionGain or the minority measures.`,
      );
    }
  }

  private report<Input>(
    group: string,
    measure: Measure<Input>,
    items: Int32Array,
    recordOf: (item: number) => Input,
  ): void {
    this.give(group, this.items.measure(measure, items, recordOf), items.length);
  }

  private give(group: string, findings: readonly Finding[], items: number): void {
    for (const { metric, agent = null, estimate, se, lower, upper, labels, ...rest } of findings) {
      const reason =
        rest.reason?.replace("replicate", this.log.cluster ? "cluster" : "item").replace("tasks", "items") ?? "";
      const n = agent === null ? items : Math.min(items, this.asked.get(agent) ?? 0);
      const subject = { cell: this.cell, metric, stage: null, round: null, agent };
      const why = (se === null || upper === null) && { reason };
      this.summary.push({ ...subject, estimate, se, lower, upper, n, group, ...why, ...labels });
      if (agent === null && estimate === null) this.lack([metric], reason);
    }
  }

  private lack(metrics: readonly string[], reason: string): void {
    for (const metric of metrics) this.unavailable.push({ metric, reason });
  }
}

/** Every measure that an answer log supports: pooled, and then for each part if it is split. */
export function auditAnswers(
  log: AnswerLog,
  { by, compare = [], cluster }: AnswerAuditOptions & { readonly cluster?: string } = {},
): Audited & { comparisons: ComparisonRow[] } {
  const compared = comparedIn(log, compare);
  const clustering = log.cluster ? [clusterNote(log.cluster, `${cluster}`)] : [];
  const logged = [...new Set(log.turn)].sort((a, b) => a - b);
  const { turn, firstRow } = log;
  const debate = log.items.some((_, item) => turn[firstRow[item]] !== turn[firstRow[item + 1] - 1]);
  const turns = debate ? logged : logged.slice(0, 1);
  const { summary, unavailable, notes, items } = new AnswerAudit(log, turns, {});
  const comparisons = compared.flatMap((sides) => comparisonRows(items, sides, debate, {}));
  if (by) {
    for (const [name, part] of partsOf(log, by)) {
      const cell = { [by]: name };
      const own = new AnswerAudit(part, turns, cell);
      for (const row of own.summary) summary.push(row);
      const rows = compared.flatMap((sides) => comparisonRows(own.items, sides, debate, cell));
      comparisons.push(...rows.filter(({ n }) => n > 0));
    }
  }
  return { summary, comparisons, unavailable, notes: [...(log.notes ?? []), ...clustering, ...notes] };
}
