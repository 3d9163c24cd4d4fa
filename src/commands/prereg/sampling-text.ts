import { isDeepStrictEqual } from "node:util";
import { clustersIn } from "../../forecast/warnings.js";
import type { Content } from "../../report/document.js";
import { listed } from "../../report/format.js";
import { code, text } from "../../report/markdown.js";
import { sumOf } from "../../stats/sums.js";
import { bullets, distinct, literal, sentences, toFillIn } from "./markup.js";
import type { Pilot } from "./pilot.js";
import type { Planned } from "./planned.js";

function domainsText({ cell }: Planned, pilot?: Pilot): string | false {
  const mixes = distinct(
    cell.arms.map(({ tasks: { domains } }) => {
      const total = sumOf(Object.values(domains));
      const shares = Object.entries(domains).map(
        ([name, weight]) => `${code(name)} ${Number(((100 * weight) / total).toPrecision(3))}%`,
      );
      return shares.length > 1 && listed(shares);
    }),
  );
  if (mixes.length > 1) return "Each arm's domains have the shares listed under Assumptions.";
  // Fitted shares are only the pilot's estimate of the pool's, and the forecasts are for a plain sample of that pool.
  const fitted = cell.scenario.calibration?.fitted?.["tasks.domains"];
  if (pilot && cell.arms.every(({ tasks }) => isDeepStrictEqual(tasks.domains, fitted)))
    return mixes[0] && `The sample is not stratified. In the pilot, the domains had these shares: ${mixes[0]}.`;
  return mixes[0] && `Each task's domain is drawn with these shares: ${mixes[0]}.`;
}

function sharingText({ factors, power }: Planned): string | false {
  if (factors.length === 0) return false;
  const [apart, reused] = ["none", "answers"].map((kind) =>
    factors.filter(({ shares }) => shares === kind).map(({ name }) => text(name)),
  );
  return sentences(
    apart.length === 0
      ? "One sample is shared by all arms."
      : apart.length === factors.length
        ? "Each arm has its own sample, and no task is in two arms."
        : `Arms that differ in ${listed(apart, "or")} have separate samples, with no task in common. The others share one.`,
    reused.length === 0
      ? "Every arm collects its own answers."
      : power.factors
        ? `Arms that differ only in ${listed(reused, "or")} use the same recorded answers.`
        : "An answer that both arms need is collected once, and counts in both.",
  );
}

export function samplingText(study: Planned, pilot?: Pilot): string {
  const pool = pilot ? "the pool that the pilot's items came from, less the pilot's own items" : "the item pool";
  return sentences(
    `The tasks are a random sample, without replacement, from ${pool}.`,
    clustersIn(study.cell.scenario) !== undefined &&
      "They are drawn one by one, and not in clusters as the pilot's were.",
    domainsText(study, pilot),
    sharingText(study),
  );
}

/** What no scenario holds. */
export const MATERIALS: Content = bullets([
  toFillIn("the item pool, with its version and size, and where its right answers come from"),
  toFillIn("the model and version behind each agent, with its sampling settings"),
  toFillIn("the prompts, how an answer is read from a reply, and whether a failed call is tried again"),
]);

export function randomizationText({ cell, power, plans, experiment }: Planned): string {
  const samples = distinct(experiment.hypotheses[0].design.samples);
  return sentences(
    samples.length > 1
      ? "Tasks are assigned at random to the separate samples."
      : "Every task is in every arm, so none is assigned.",
    plans.some(({ network }) => network.random) && `A random graph is drawn anew for each ${power.unit.slice(0, -1)}.`,
    `The seed ${literal(cell.scenario.seed)} fixes the sample and every other random draw, such as one that breaks a tie.`,
    toFillIn("the program that makes these draws"),
  );
}

export function stoppingText({ power }: Planned): string {
  return (
    `The size is fixed. Collection stops when every arm has its planned ${power.unit}. ` +
    "There are no interim looks, and none are added after the results are seen."
  );
}

export function exclusionText(pilot?: Pilot): string {
  return sentences(
    pilot && "The pilot's items are excluded before the sample is drawn, and none of its answers enters the analysis.",
    "No task or agent is excluded for its results.",
  );
}
