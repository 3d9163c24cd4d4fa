import { countAgents } from "../analysis/logs/agent-counts.js";
import type { AnswerLog, Poll } from "../analysis/logs/answer-log.js";
import { pairErrors } from "../analysis/logs/pair-errors.js";
import { listed } from "../analysis/logs/place.js";
import type { ChoiceWeights } from "../engine/updates/choice.js";
import { InputError } from "../kernel/input-error.js";
import { LIMITS } from "../scenario/limits.js";
import { sumOf } from "../stats/sums.js";
import { fitConfusion, sharedLabels } from "./confusion.js";
import { fitCorrelationSd, type SpreadFit, unfittedSpread } from "./correlation-spread.js";
import { type Domains, fitDomains } from "./domains.js";
import { type Match, momentMatcher } from "./match-moments.js";
import { fitMatrix } from "./matrix.js";
import { type FittedMember, fitMembers } from "./members.js";
import { momentNotes, panelNotes } from "./notes.js";
import { matchOptions, optionRange } from "./options.js";
import { arrangePanel } from "./panel-moments.js";
import { Agreement, RightKurtosis } from "./spread-signs.js";
import { byFamily, chooseStructure, type Structure } from "./structure.js";
import { byResiduals, isThin } from "./thin-pairs.js";
import { fitWorkloads, type Workloads } from "./workloads.js";

/** The parameters that are fitted, and fitted again on each resample. */
export interface FittedWorld extends Omit<Match, "fitted"> {
  readonly members: readonly FittedMember[];
  readonly domains?: Domains;
  /** In the order of `members`. If present it replaces `correlation`, which then holds the best single value. */
  readonly matrix?: number[][];
  /** Set if wrong options are unequally tempting. A refit keeps the fit's. */
  readonly confusion?: number[][];
  /** Set if the agents follow the update rule `choice`. */
  readonly choice?: ChoiceWeights;
}

export interface PanelFit extends FittedWorld, Match, Omit<SpreadFit, "note"> {
  readonly options: number;
  /** The log's labels by option, if all items have the same ones. */
  readonly labels?: readonly number[];
  /** Set if items were put to only some of the agents. */
  readonly workloads?: Workloads;
  readonly structure: Structure;
  readonly correctnessOnly: boolean;
  /** False if the log cannot tell the difficulty spread from the correlation, so that it was set to 0. */
  readonly fitsSpread: boolean;
  /** Whether agents skip items, so that the error correlation that is matched is the pooled one. */
  readonly pooled: boolean;
  /** Whether pairs share so few items that it is the correlation of residuals instead. */
  readonly thin: boolean;
  readonly observed: { readonly errorCorrelation: number; readonly sameWrong: number | null };
  readonly notes: readonly string[];
}

export interface FitOptions {
  /** The number of answers a task allows; by default it is counted or fitted from the log. */
  options?: number;
  /** By default `families` if the log has them, and otherwise `one`. */
  correlation?: Structure;
  /** False gives each agent one accuracy, even where the log's domains differ. */
  domains?: boolean;
}

/** Agents whose errors are all but the same would otherwise have no luck at all, and no finite likelihood. */
const MOST_SHARED = 0.99;

/** Fits the parameters of first answers to one turn of a log. */
export function fitPolls(log: AnswerLog, polls: readonly Poll[], asked: FitOptions = {}): PanelFit {
  const size = log.agents.length;
  if (size > LIMITS.agents)
    throw new InputError(`the log has ${size} agents, and a scenario holds at most ${LIMITS.agents}`);
  const counts = countAgents(polls, size);
  const answering = counts.filter(({ answered }) => answered > 0);
  if (answering.length < 2)
    throw new InputError(`a correlation takes 2 or more agents that answer, and the log has ${answering.length}`);
  if (answering.every(({ right }) => right === 0)) {
    throw new InputError("no answer equals its truth. Write both in the same labels.");
  }
  const errors = pairErrors(polls, size);
  // The share of the other agents who met any one of an agent's items.
  const overlap = Math.max(0, sumOf(answering.map(({ asked }) => asked)) / polls.length - 1) / (answering.length - 1);
  const members = fitMembers(log, counts, Math.min(MOST_SHARED, Math.max(0, errors.errorCorrelation ?? 0) * overlap));
  const thin = isThin(errors) && errors.errorCorrelation !== null;
  const { pairs, pooled, errorCorrelation, sameWrong } = thin ? byResiduals(errors, polls, members) : errors;
  if (errorCorrelation === null) {
    throw new InputError(
      "no correlation can be fitted: no two agents were each both right and wrong on the items they share",
    );
  }
  const { correctnessOnly } = log;
  const observed = { errorCorrelation, sameWrong: correctnessOnly ? null : sameWrong };
  const range = optionRange(log, polls, asked.options);
  const { note: domainNote, ...agents }: ReturnType<typeof fitDomains> =
    asked.domains === false ? { members } : fitDomains(log, polls, members);
  const { structure, note: structureNote } = chooseStructure(members, pairs, asked.correlation);
  const groups = (structure === "families" && byFamily(members, pairs)) || [pairs];
  const panel = arrangePanel(agents.members, groups, agents.domains);
  const allLabels = sharedLabels(polls, log.labels, range.most);
  const confusion = !correctnessOnly && allLabels?.length === range.most ? fitConfusion(polls, allLabels) : undefined;
  // A confusion explains why wrong answers coincide, so fewer options need not.
  const { options, note } = matchOptions(panel, polls, range, confusion ? null : observed.sameWrong);
  const fitsSpread = options > 2 && observed.sameWrong !== null;
  const matchAt = momentMatcher(panel, options, fitsSpread ? sameWrong : null, confusion);
  const worldAt = (correlationSd: number): FittedWorld & Match => ({ ...agents, confusion, ...matchAt(correlationSd) });
  const Sign = fitsSpread && !confusion ? Agreement : RightKurtosis;
  const { note: spreadNote, ...spread } =
    structure === "matrix"
      ? unfittedSpread("a matrix cannot vary by task")
      : fitCorrelationSd(polls, options, worldAt, Sign);
  const plain = worldAt(spread.correlationSd);
  const world = { ...plain, ...(structure === "matrix" && fitMatrix(plain, options, pairs)) };
  const workloads = fitWorkloads(log, polls, members);
  const labels = sharedLabels(polls, log.labels, options);
  const notes = [
    correctnessOnly ? undefined : note,
    ...panelNotes(log, polls, members, workloads),
    confusion &&
      `Wrong options are unequally tempting. The rows and columns of tasks.confusion are ${listed(allLabels?.map((label) => log.labels[label]) ?? [])}.`,
    domainNote,
    structureNote,
    world.between === world.correlation
      ? "Agents are no more alike within families than between them, so both get one value."
      : undefined,
    ...momentNotes({ ...world, options, observed, correctnessOnly }),
    spreadNote,
  ].filter((text) => text !== undefined);
  return {
    ...world,
    ...spread,
    options,
    labels,
    workloads,
    structure,
    correctnessOnly,
    fitsSpread,
    pooled,
    thin,
    observed,
    notes,
  };
}
