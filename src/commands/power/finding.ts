import { type Cells, cellFinder } from "../../report/cells.js";
import { apart, extremes, isDefined } from "../../report/comparisons.js";
import {
  counted,
  digitsOf,
  entryText,
  fixed,
  grouped,
  LEVEL,
  listed,
  money,
  stated,
  type Value,
} from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import { DesignWords } from "./design-words.js";
import type { ArmRow, EffectRow, PowerLists, RequiredRow, SolvedRow } from "./rows.js";
import { term } from "./terms.js";
import { costStated, perArm } from "./words.js";

export interface Lead {
  readonly finding: string;
  readonly details: string[];
  /** What each level of a factor changes, in the cell that the details are about. */
  readonly levels: string[];
}

/** `required` has one row for each different cell. The details are about one cell: the first that the finding names. */
export function leadOf(lists: PowerLists, required: readonly RequiredRow[], cells: Cells): Lead {
  const { labels } = cells;
  const plan = focusOf(lists, required);
  // A cell that a sweep repeats has its rows more than once.
  const own = <Row extends EffectRow | ArmRow>(rows: readonly Row[]): Row[] => {
    const all = cellFinder(rows)(plan);
    return all.slice(0, all.length / cellFinder(lists.required)(plan).length);
  };
  const [effects, arms] = [own(lists.effect), own(lists.arms)];
  const solved = cellFinder(lists.solved)(plan).at(0);
  const values = { ...plan.cell, ...(solved && { [solved.path]: shownValue(solved) }) };
  const design = new DesignWords(values, effects, arms, labels);
  const isHeadlined = required.length === 1 && !solved && lists.designs.length === 0 && plan.size !== null;
  const shown = solved && `the ${labels.key(solved.path)} is ${shownValue(solved)}`;
  const scope = `${cells.at(plan)}${shown ? `${cells.axes.length > 0 ? " and" : " where"} ${shown}` : ""}`;
  const paragraphs = [
    [
      scope && `What follows is for the setting${scope}.`,
      design.compared(),
      design.hypotheses() || (!isHeadlined && `It is to show ${design.aim()}.`),
    ],
    [design.values(plan), pilotSentence(plan, effects[0], labels)],
    [design.sharing(), unpairedSentence(plan), allocationSentence(arms)],
    [costSentence(plan, labels), budgetSentence(plan, labels)],
    [powerSentence(plan, effects.length, labels)],
  ];
  return {
    finding: isHeadlined
      ? `Showing ${design.aim()} takes ${sizeStated(plan, labels)}, for power ${plan.target}.`
      : findingOf(lists, required, cells),
    details: paragraphs.map((sentences) => sentences.filter(Boolean).join(" ")).filter(Boolean),
    levels: design.levels(),
  };
}

/** The value that the tables describe, to the decimals with which the finding gives it. */
function shownValue({ value, lower, upper, shownAt }: SolvedRow): number {
  return Number(value === null ? shownAt.toPrecision(6) : fixed(shownAt, digitsOf({ estimate: value, lower, upper })));
}

function reachedOf(required: readonly RequiredRow[]): (RequiredRow & Value & { estimate: number })[] {
  return required.map((row): RequiredRow & Value => ({ ...row, estimate: row.size })).filter(isDefined);
}

function focusOf({ solved }: PowerLists, required: readonly RequiredRow[]): RequiredRow {
  const found = solved.find(({ value }) => value !== null);
  if (found) return cellFinder(required)(found).at(0) ?? required[0];
  const reached = reachedOf(required);
  return reached.length > 0 ? (apart(reached) ?? extremes(reached))[0] : required[0];
}

const OBSTACLES = {
  effect: "No size will do, since the hypothesis is false in this scenario.",
  test: "No size is given, since the planned test cannot be relied on here.",
  pilot: "No size is given, since the pilot leaves the effect too much in doubt.",
};

function findingOf(lists: PowerLists, required: readonly RequiredRow[], cells: Cells): string {
  const [{ obstacle }] = required;
  if (required.length === 1 && obstacle) return OBSTACLES[obstacle];
  if (lists.designs.length > 0) return cheapestFinding(lists, required[0], cells);
  return lists.solved.length > 0
    ? solvedFinding(lists.solved, required[0], cells)
    : sizeFinding(required, lists.effect, cells);
}

export function sizeWords({ size, lower, upper }: RequiredRow): string {
  if (lower === null) return "none";
  return size === null ? `not reached, ${lower} or more` : stated({ estimate: size, lower, upper }, "", 0);
}

/** As in "480 tasks per arm (95% interval 468 to 492)". */
function sizeStated(row: Pick<RequiredRow, "size" | "lower" | "upper" | "unit">, labels: Labels): string {
  const bounds = entryText({ estimate: null, lower: row.lower, upper: row.upper, digits: 0 }, grouped);
  return `${grouped(row.size, 0)} ${perArm(row, labels)} (${LEVEL}${bounds})`;
}

function solvedFinding(solved: readonly SolvedRow[], plan: RequiredRow, cells: Cells): string {
  const found = solved.filter(({ value }) => value !== null);
  const row = found.at(0) ?? solved[0];
  const key = cells.labels.key(row.path);
  if (found.length === 0 && solved.length > 1)
    return `No value of the ${key} is shown to give the target power in any of the ${solved.length} settings.`;
  const { target } = plan;
  const study = `With ${grouped(row.size, 0)} ${perArm(plan, cells.labels)},`;
  if (row.value === null)
    return `${study} no value of the ${key} from ${row.from} to ${row.to} is shown to give power ${target}.`;
  const value = `when the ${key} is ${stated({ ...row, estimate: row.value }, LEVEL)}`;
  if (solved.length === 1) return `${study} power reaches ${target} ${value}.`;
  return `The target power is reached in ${found.length} of ${solved.length} settings: for one,${cells.at(row)}, ${value}.`;
}

function cheapestFinding({ designs }: PowerLists, { target, unit }: RequiredRow, cells: Cells): string {
  const best = designs.find(({ status }) => status === "cheapest");
  if (!best) return `No design is shown to reach power ${target} within the sizes simulated.`;
  const close = designs.filter(({ status }) => status === "close");
  for (const row of close) cells.mention(row);
  const rivals = close.length > 0 ? `, though ${counted(close.length, "other")} cannot be told from it` : "";
  return `The cheapest design with power ${target} takes ${sizeStated({ ...best, unit }, cells.labels)}${cells.at(best)}${rivals}.`;
}

function sizeFinding(required: readonly RequiredRow[], effects: readonly EffectRow[], cells: Cells): string {
  const [first] = required;
  const { labels } = cells;
  const power = required.every(({ target }) => target === first.target) ? `Power ${first.target}` : "The target power";
  const reached = reachedOf(required);
  if (reached.length === 0) {
    const unreached = `${power} is not shown to be reached within the sizes simulated`;
    if (required.length > 1) return `${unreached} in any setting.${stopNote(required)}`;
    const { stoppedAt, lower } = first;
    if (stoppedAt)
      return `The size for power ${first.target} is not known: because of the budget, the search stopped at ${grouped(stoppedAt, 0)} ${perArm(first, labels)}. Leave out the budget to find it.`;
    return `${unreached}: it takes ${grouped(lower, 0)} or more ${perArm(first, labels)}, perhaps many more.`;
  }
  const short = required.length - reached.length;
  const rest = short > 0 ? `; it is not shown to be reached in ${counted(short, "other setting")}` : "";
  const pair = apart(reached);
  const [low, high] = pair ?? extremes(reached);
  const least = sizeStated(low, labels);
  if (reached.length === 1) return `${power} takes ${least}${cells.at(low)}${rest}.${stopNote(required)}`;
  const most = `${entryText({ ...high, digits: 0 }, grouped)}${high.unit === low.unit ? "" : ` ${high.unit}`}`;
  for (const row of [low, high]) cells.mention(row);
  const notes = `${signNote(effects, [low, high])}${stopNote(required)}`;
  return pair
    ? `${power} takes ${least}${cells.at(low)}, but ${most}${cells.at(high)}${rest}.${notes}`
    : `${power} takes from ${least} to ${most} in ${reached.length} settings, with no difference shown${rest}.${notes}`;
}

function stopNote(required: readonly RequiredRow[]): string {
  const stopped = required.filter(({ stoppedAt }) => stoppedAt).length;
  return stopped > 0 ? ` In ${counted(stopped, "setting")} the search stopped early because of the budget.` : "";
}

/** Two sizes are not for the same finding if the treatment helps in one setting and harms in the other. */
function signNote(effects: readonly EffectRow[], plans: readonly RequiredRow[]): string {
  const [first, second] = plans.map((plan) => cellFinder(effects)(plan).at(0)?.estimate ?? 0);
  return first * second < 0 ? ` The two effects have opposite signs: ${fixed(first, 3)} and ${fixed(second, 3)}.` : "";
}

function powerSentence({ target, alpha }: RequiredRow, hypotheses: number, labels: Labels): string {
  const chance = `${Number((100 * target).toPrecision(6))}%`;
  const shown = hypotheses > 1 ? "every hypothesis at once" : "its hypothesis";
  return `A study with ${term("power", labels)} ${target} shows ${shown} ${chance} of the time, here at a ${term("significance level", labels)} of ${alpha}.`;
}

function pilotSentence(plan: RequiredRow, first: EffectRow, labels: Labels): string | false {
  const { pilotEstimate: estimate, pilotLower: lower = null, pilotUpper: upper = null } = first;
  if (typeof estimate !== "number") return false;
  const forecast = `The ${term("pilot", labels)} puts the effect at ${stated({ estimate, lower, upper }, LEVEL, 3)}.`;
  const { basis, size, plainSize, effect } = plan;
  if (basis !== "pilot" || !size || !plainSize || size === plainSize) return forecast;
  return `${forecast} To allow for that doubt the study is sized for ${fixed(effect, 3)}; ${grouped(plainSize, 0)} per arm would do if the pilot were exact.`;
}

function unpairedSentence({ unpairedSize, unpairedLower = null, unpairedUpper = null }: RequiredRow): string | false {
  if (!unpairedSize) return false;
  const bounds = entryText({ estimate: null, lower: unpairedLower, upper: unpairedUpper, digits: 0 }, grouped);
  const doubt = unpairedLower === unpairedUpper ? "" : ` (${bounds})`;
  return `If each had tasks of its own, it would take about ${grouped(unpairedSize, 0)} per arm${doubt}.`;
}

function allocationSentence(arms: readonly ArmRow[]): string | false {
  if (arms.every(({ size }) => size === arms[0].size)) return false;
  const sizes = listed(arms.map(({ arm, size }) => `${grouped(size, 0)} in “${arm}”`));
  return `The size per arm is that of the largest: there are ${sizes}.`;
}

function costSentence(plan: RequiredRow, labels: Labels): string | false {
  const { cost, price } = plan;
  if (typeof cost !== "number") return false;
  const priced = price ? `, or ${money(price, grouped)} in money at the price given` : "";
  return `The whole study costs ${costStated(cost, plan, labels)}${priced}.`;
}

function budgetSentence(plan: RequiredRow, labels: Labels): string | false {
  const { budget, affordable, affordableSize: size, affordablePower: estimate, affordablePowerAt } = plan;
  if (budget === undefined) return false;
  const subject = `The budget of ${costStated(budget, plan, labels)}`;
  if (typeof size !== "number") return `${subject} sets no limit, since the study costs nothing.`;
  const verdict = affordable === null ? "" : affordable ? " is enough: it" : " is not enough: it";
  const buys = `${subject}${verdict} buys ${grouped(size, 0)} ${perArm(plan, labels)}`;
  if (typeof estimate !== "number") return `${buys}.`;
  const [lower, upper] = [plan.affordablePowerLower ?? null, plan.affordablePowerUpper ?? null];
  const power = stated({ estimate, lower, upper }, LEVEL, 3);
  return affordablePowerAt && affordablePowerAt < size
    ? `${buys}, and ${grouped(affordablePowerAt, 0)} already give power ${power}.`
    : `${buys}, which give power ${power}.`;
}
