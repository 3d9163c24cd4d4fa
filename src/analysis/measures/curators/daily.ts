import { InputError } from "../../../kernel/input-error.js";
import type { Terms } from "../../../kernel/term.js";
import { type DailyDesign, type DailyStep, STEPS } from "../../../records/curators/candidate.js";
import type { TaskRecord } from "../../../records/task-record.js";
import {
  type Measure,
  type MeasureExtension,
  mean,
  offsets,
  onSums,
  POSITIVE,
  type Quantity,
  rate,
} from "../measure.js";
import { editionOf, type Story } from "./daily-edition.js";

const OUTLET_METRICS: Terms = {
  topRecall: {
    title: "recall of top events",
    description: "The share of a day's three most important real events that are published intact",
  },
  itemsPublished: {
    title: "number of items published",
    description: "The mean number of items published per day, of at most three",
  },
  falsePublished: {
    title: "number of false items",
    description: "The mean number of false or garbled items published per day",
  },
  repeatsPublished: {
    title: "number of repeated items",
    description: "The mean number of items per day that repeat another in the same edition",
  },
  itemsRetracted: {
    title: "number of retractions",
    description: "The mean number of published items per day that are found to be false",
  },
  eventsKept: {
    title: "number of events unused",
    description: "The mean number of events per day that are detected and not published",
  },
  topLost: {
    title: "share of top events lost",
    description: "The share of a day's three most important real events that are lost at the given step",
  },
};

const DAY_METRICS: Terms = {
  ...OUTLET_METRICS,
  ...variants(OUTLET_METRICS, "AtSite", "by site", "at the given site"),
  dailyCost: { title: "cost per day", description: "The mean cost of a day's decisions and editing" },
};

/** The terms of the same metrics under names that end in `suffix`. */
function variants(terms: Terms, suffix: string, short: string, long: string): Terms {
  return Object.fromEntries(
    Object.entries(terms).map(([metric, { title, description }]) => [
      `${metric}${suffix}`,
      { title: `${title} ${short}`, description: `${description}, ${long}` },
    ]),
  );
}

/** Per outlet. The losses by step come last. */
const [DAYS, TOP, RECALLED, PUBLISHED, FALSE, REPEATED, RETRACTED, KEPT, COST, LOST] = offsets();
const WIDTH = LOST + STEPS.length;

type Outlet = DailyDesign["outlets"][number];

export const dailyMeasure: MeasureExtension = {
  kind: "measure",
  name: "daily",
  description: "Each day's three, against the true top three",
  metrics: { ...DAY_METRICS, ...variants(DAY_METRICS, "Overall", "overall", "over all days") },
  needs: [],
  compile(_, { mechanisms, rounds }): Measure {
    const design = mechanisms.daily as DailyDesign | undefined;
    if (!design) throw new InputError("the measure daily needs the section `daily`", ["measures"]);
    const { outlets, proof } = design;
    const size = WIDTH * outlets.length;
    const stories = outlets.map((): Story[] => []);
    /** Per outlet and day: the false items whose truth comes out then. */
    const due = outlets.map(() => new Float64Array(rounds));
    const quantities = (): Quantity[] => outlets.flatMap(({ site }, outlet) => quantitiesOf(site, outlet * WIDTH));
    return {
      size,
      add(record, sums): void {
        sums[COST] += record.cost;
        for (const [outlet, list] of stories.entries()) list.push(storyOf(record, outlets[outlet], proof));
      },
      flush(sums): void {
        for (const [outlet, list] of stories.entries()) {
          if (list.length > 0) closeDay(list.splice(0), due[outlet], sums.subarray(outlet * WIDTH));
        }
      },
      quantities,
      history: rounds > 1 ? { quantities: () => quantities().map((daily) => overAllDays(daily, size)) } : undefined,
    };
  },
};

function storyOf(record: TaskRecord, { site, weights }: Outlet, proof: number): Story {
  const { roles, ruling, truthAt } = record.curation;
  const event = roles.candidate;
  const { answer, probabilities } = ruling.sites.find((own) => own.site === site) ?? record;
  const weigh = (values: readonly number[]): number => values.reduce((sum, value, k) => sum + weights[k] * value, 0);
  let lost: DailyStep | null = event.dropped;
  if (answer !== event.asserted) lost ??= "decide";
  else if (event.challenged && probabilities[answer] < proof) lost ??= "dissent";
  const real = event.asserted === record.truth;
  return { event, real, lost, importance: weigh(event.importance), score: weigh(event.scores), truthAt };
}

function closeDay(stories: readonly Story[], due: Float64Array, sums: Float64Array): void {
  const { day } = stories[0].event;
  const { published, editingCost, fates } = editionOf(stories);
  const distinct = new Set(published).size;
  if (day === 0) due.fill(0);
  for (const { real, event, truthAt } of published) {
    if (real && !event.garbled) continue;
    sums[FALSE]++;
    if (truthAt < due.length) due[truthAt]++;
  }
  for (const fate of fates) sums[fate ? LOST + STEPS.indexOf(fate) : RECALLED]++;
  sums[DAYS]++;
  sums[TOP] += fates.length;
  sums[PUBLISHED] += published.length;
  sums[REPEATED] += published.length - distinct;
  sums[RETRACTED] += due[day];
  sums[KEPT] += stories.filter(({ event }) => event.dropped !== "detect").length - distinct;
  sums[COST] += editingCost;
}

function quantitiesOf(site: string | null, at: number): Quantity[] {
  const prefix = (metric: string): string => (site === null ? metric : `${metric}AtSite`);
  const row = (metric: string, rest: Pick<Quantity, "range" | "value" | "reason">, labels = {}): Quantity => ({
    ...{ metric: prefix(metric), manyTasks: true, ...rest },
    labels: site === null ? labels : { site, ...labels },
  });
  const ofTop = (count: number): Pick<Quantity, "range" | "value" | "reason"> => ({
    ...rate(at + count, at + TOP),
    reason: "no event was real",
  });
  const perDay = (metric: string, sum: number): Quantity => row(metric, mean(at + sum, at + DAYS, POSITIVE));
  return [
    row("topRecall", ofTop(RECALLED)),
    perDay("itemsPublished", PUBLISHED),
    perDay("falsePublished", FALSE),
    perDay("repeatsPublished", REPEATED),
    perDay("itemsRetracted", RETRACTED),
    perDay("eventsKept", KEPT),
    ...(site === null ? [perDay("dailyCost", COST)] : []),
    ...STEPS.map((step, k) => row("topLost", ofTop(LOST + k), { step })),
  ];
}

function overAllDays(daily: Quantity, size: number): Quantity {
  const pool = (days: Float64Array): Float64Array => {
    const sums = new Float64Array(size);
    for (let at = 0; at < days.length; at++) sums[at % size] += days[at];
    return sums;
  };
  return { ...onSums(daily, pool), metric: `${daily.metric}Overall` };
}
