import { groupBy, groupsOf } from "../../kernel/groups.js";
import type { Point } from "../../report/charts.js";
import type { Document, Figure, Plain, Stored } from "../../report/document.js";
import { counted, grouped, LEVEL, listed, stated, withInterval } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import type { Choice, ChooseOptions } from "./choose.js";
import type { DesignRow, MemberRow } from "./rows.js";

type Rows = Plain<Choice>;

const MOST_NAMED = 9;

const cost = (value: number): string => `${Number(value.toPrecision(3))}`;

function membersText({ protocol, members, lead, panel, turns }: DesignRow): string {
  if (panel !== null) return `${panel === 1 ? "any one" : `up to ${panel}`} of the ${members.length} agents`;
  const weighs = new Set(members.map(({ weight }) => weight)).size > 1;
  const named = (some: readonly MemberRow[]): string => {
    const runs = groupBy(some, ({ name, weight }) => `${name.replace(/-\d+$/, "")} ${weight}`).flatMap((own) => {
      const weight = weighs ? ` (${own[0].weight?.toFixed(2)})` : "";
      const [numbers, { length }] = [own.map(({ name }) => Number(/-(\d+)$/.exec(name)?.[1])), own];
      const isRun = length > 2 && numbers.every((number, k) => number === numbers[0] + k);
      return isRun ? `${own[0].name} to ${own[length - 1].name}${weight}` : own.map(({ name }) => name + weight);
    });
    return runs.length > MOST_NAMED ? counted(some.length, "agent") : runs.join(", ");
  };
  if (protocol !== "cascade") return `${named(members)}${turns > 0 ? `, for ${counted(turns, "turn")}` : ""}`;
  const [first, ...later] = groupBy(members, ({ stage }) => stage);
  const order = later.length > 1 ? " one at a time" : "";
  return `${named(first)}; then${order} ${named(later.flat())}, unless one answer leads by ${lead}`;
}

const NAMES: Record<DesignRow["protocol"], string> = {
  single: "one agent,",
  majority: "a majority vote of",
  weighted: "a weighted vote of",
  "dawid-skene": "a Dawid–Skene vote of",
  cascade: "a cascade of",
  discussion: "a vote after discussion among",
};

function findingOf({ designs, single, budget, target, complete }: Rows): string {
  const chosen = designs.find((row) => row.chosen) as DesignRow;
  const within = budget === null ? "" : ` within a budget of ${budget}`;
  const reaches = target !== null && chosen.estimate >= target;
  const alone = chosen.protocol === "single";
  const lead = reaches
    ? `The cheapest design${within} that reaches ${target} is`
    : target !== null
      ? `No design${within} reaches ${target}. The most accurate is`
      : alone && (complete !== null || designs.some(({ protocol }) => protocol !== "single"))
        ? `One model alone is best${within}:`
        : `The most accurate design${within} is`;
  const name = lead.endsWith(":") ? "" : `${NAMES[chosen.protocol]} `;
  return [
    `${lead} ${name}${membersText(chosen)}.`,
    `Its accuracy on new items is estimated at ${stated(chosen, LEVEL, 3)}, at a mean cost of ${cost(chosen.cost)}.`,
    reaches && chosen.lower < target && "It may yet fall short of the target.",
    !single.chosen &&
      `The best single agent, ${single.members[0].name}, gives ${stated(single, "", 3)} at a cost of ${cost(single.cost)}${single.close ? "; these items cannot tell the two apart" : ""}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function frontierFigure(designs: readonly DesignRow[]): Figure {
  const points = (rows: readonly DesignRow[]): Point[] =>
    rows.map(({ cost: x, estimate, lower, upper }) => ({ x, estimate, lower, upper }));
  const frontier = designs.filter((row) => row.frontier);
  return {
    kind: "frontier",
    title: "The frontier of accuracy against cost",
    caption:
      "Each protocol's best design at each cost. The grey line is the frontier, and the chosen design is ringed. Designs are judged on the same items, so their differences are surer than the bars suggest.",
    chart: {
      type: "lines",
      x: "mean cost of a task",
      y: "accuracy, with 95% intervals",
      scattered: true,
      series: [...groupsOf(designs, ({ protocol }) => protocol)].map(([name, rows]) => ({
        name,
        points: points(rows),
      })),
      staircase: { points: points(frontier), ringed: frontier.findIndex(({ chosen }) => chosen) },
    },
  };
}

export function present(
  result: Rows,
  _labels: Labels,
  stored?: Stored,
  { out }: Pick<ChooseOptions, "out"> = {},
): Document {
  const { designs, items, simulated, tried, complete, notes } = result;
  const finding = findingOf(result);
  const best = groupBy(designs, ({ protocol }) => protocol).map((rows) =>
    rows.reduce((a, b) => (b.estimate > a.estimate ? b : a)),
  );
  const shown = stored ? designs : designs.filter((row) => row.frontier || best.includes(row));
  const close = designs.filter((row) => row.close && !row.chosen);
  const judged = simulated
    ? `Estimates are from ${grouped(items, 0)} simulated tasks that the search did not see.`
    : `Estimates are cross-validated on the ${grouped(items, 0)} items, and allow for the luck of choosing among designs.`;
  return {
    finding: stored && finding,
    caveat: simulated ? undefined : "These figures hold for new items like those of the log.",
    content: [
      !stored && finding,
      stored && frontierFigure(designs),
      {
        title: "Designs",
        header: ["", "protocol", "cost", "accuracy (95% interval)", "members (weights)"],
        rows: shown.map((row) => [
          row.chosen ? "chosen" : row.close ? "close" : "",
          row.protocol,
          cost(row.cost),
          withInterval(row.estimate, row.lower, row.upper),
          membersText(row),
        ]),
      },
      shown.length < designs.length &&
        `These are the frontier and each protocol's best. --json lists all ${designs.length} finalists.`,
      close.length > 0 &&
        `${counted(close.length, "other design")} cannot be told from the chosen one (close), from a cost of ${cost(close[0].cost)}: ${listed([...new Set(close.map(({ protocol }) => protocol))])}.`,
      `The search scored ${counted(tried, "design")}${complete === null ? "" : complete ? ", with every sub-panel" : ", with only the promising sub-panels"}. ${judged}`,
      { items: notes.map((note) => `Note: ${note}`) },
      !stored &&
        (out === undefined
          ? "Pass --out FOLDER for a report and a scenario of the chosen design."
          : `Stored in ${out}, ready for report. Its scenario.yaml is ready for run${result.scenario?.power ? ", power and prereg" : ""}.`),
    ],
  };
}
