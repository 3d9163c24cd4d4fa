import { groupBy, groupsOf } from "../../kernel/groups.js";
import type { Term } from "../../kernel/term.js";
import type { Point } from "../../report/charts.js";
import { costWords } from "../../report/cost-unit.js";
import type { Document, Figure, Plain, Stored, Table } from "../../report/document.js";
import { counted, fixed, grouped, LEVEL, listed, stated, withInterval } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import type { Choice, ChooseOptions } from "./choose.js";
import type { DesignRow, MemberRow } from "./rows.js";

type Rows = Plain<Choice>;

const MOST_NAMED = 9;

/** Writes costs with one number of decimals: the fewest that give each of these to three figures. */
function costWriter(designs: readonly DesignRow[]): (value: number) => string {
  const decimals = ({ cost }: DesignRow): number => {
    const [figures, power] = Number(cost.toPrecision(3)).toExponential().split("e");
    return (figures.split(".")[1]?.length ?? 0) - Number(power);
  };
  const digits = Math.min(20, Math.max(0, ...designs.map(decimals)));
  return (value) => fixed(value, digits);
}

const PROTOCOLS: Record<DesignRow["protocol"], Term> = {
  single: { title: "single agent", description: "One agent answers alone" },
  majority: { title: "majority vote", description: "The answer that most members give is taken" },
  weighted: { title: "weighted vote", description: "Each member's vote counts for its weight, in brackets" },
  "dawid-skene": {
    title: "Dawid–Skene vote",
    description: "A vote that allows for how often each member mistakes each option for another",
  },
  cascade: { title: "cascade", description: "Members are asked in stages, until one answer leads by enough votes" },
  discussion: { title: "vote after discussion", description: "Members see each other's answers, and then vote" },
};

const hasWeights = ({ members }: DesignRow): boolean => new Set(members.map(({ weight }) => weight)).size > 1;

function membersText(row: DesignRow): string {
  const { protocol, members, lead, panel, turns } = row;
  if (panel !== null) return `${panel === 1 ? "any one" : `up to ${panel}`} of the ${members.length} agents`;
  const weighs = hasWeights(row);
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
  return `${named(first)}; then${order} ${named(later.flat())}, unless one answer leads by ${counted(lead ?? 0, "vote")}`;
}

const NAMES: Record<DesignRow["protocol"], string> = {
  single: "one agent,",
  majority: "a majority vote of",
  weighted: "a weighted vote of",
  "dawid-skene": "a Dawid–Skene vote of",
  cascade: "a cascade of",
  discussion: "a vote after discussion among",
};

/** The finding, and then its details. */
function leadOf({ designs, single, budget, target, complete }: Rows, unit: string): string[] {
  const chosen = designs.find((row) => row.chosen) as DesignRow;
  const cost = (row: DesignRow): string => costWriter([row])(row.cost);
  const spent = (amount: string): string => `${amount} ${amount === "1" ? unit.slice(0, -1) : unit}`;
  const within = budget === null ? "" : ` within a budget of ${spent(`${budget}`)} a task`;
  const reaches = target !== null && chosen.estimate >= target;
  const alone = chosen.protocol === "single";
  const lead = reaches
    ? `The cheapest design${within} that reaches an accuracy of ${target} is`
    : target !== null
      ? `No design${within} reaches an accuracy of ${target}. The most accurate is`
      : alone && (complete !== null || designs.some(({ protocol }) => protocol !== "single"))
        ? `One model alone is best${within}:`
        : `The most accurate design${within} is`;
  const name = lead.endsWith(":") ? "" : `${NAMES[chosen.protocol]} `;
  const details = [
    chosen.panel === null && hasWeights(chosen) && "A number in brackets is the weight of that member's vote.",
    `Its accuracy on new items is estimated at ${stated(chosen, LEVEL, 3)}, at a mean cost of ${spent(cost(chosen))} a task.`,
    reaches && chosen.lower < target && "It may yet fall short of the target.",
    !single.chosen &&
      `The best single agent, ${single.members[0].name}, gives ${stated(single, "", 3)} at a cost of ${spent(cost(single))}${single.close ? ". Allowing for all the designs that were compared, these items cannot tell the two apart" : ""}.`,
  ];
  return [`${lead} ${name}${membersText(chosen)}.`, details.filter(Boolean).join(" ")];
}

function frontierFigure(designs: readonly DesignRow[], unit: string, labels: Labels): Figure {
  const points = (rows: readonly DesignRow[]): Point[] =>
    rows.map(({ cost: x, estimate, lower, upper }) => ({ x, estimate, lower, upper }));
  const frontier = designs.filter((row) => row.frontier);
  return {
    kind: "frontier",
    title: "The frontier of accuracy against cost",
    caption:
      "The best design at each cost, for each way of combining agents. The grey line is the frontier: the best accuracy that a budget buys. The chosen design is ringed. Marks that would hide each other stand side by side. Designs are judged on the same items, so their differences are surer than the bars suggest.",
    chart: {
      type: "lines",
      x: `mean cost of a task, in ${unit}`,
      y: "accuracy, with 95% intervals",
      scattered: true,
      series: [...groupsOf(designs, ({ protocol }) => protocol)].map(([, rows]) => ({
        name: labels.define(PROTOCOLS[rows[0].protocol]),
        points: points(rows),
      })),
      staircase: { points: points(frontier), ringed: frontier.findIndex(({ chosen }) => chosen) },
    },
  };
}

function designTable(designs: readonly DesignRow[], unit: string): Table {
  const cost = costWriter(designs);
  return {
    header: ["", "protocol", `${unit} a task`, "accuracy (95% interval)", "members (weights)"],
    rows: designs.map((row) => [
      row.chosen ? "chosen" : row.close ? "close" : "",
      row.protocol,
      cost(row.cost),
      withInterval(row.estimate, row.lower, row.upper),
      membersText(row),
    ]),
    matters: ([mark, protocol]) => mark === "chosen" || protocol === "single",
  };
}

/** The designs that are as good as the chosen one, for all that the items show. `shown` are those of the first table. */
function closeText(designs: readonly DesignRow[], shown: readonly DesignRow[]): string | false {
  const close = designs.filter((row) => row.close && !row.chosen);
  if (close.length === 0) return false;
  const kinds = groupBy(close, ({ protocol }) => protocol).map((own) => `${own.length} ${own[0].protocol}`);
  const inTable = close.filter((row) => shown.includes(row)).length;
  const where = inTable < close.length ? ` The table of designs shows ${inTable || "none"} of them.` : "";
  return `${counted(close.length, "other design")} cannot be told from the chosen one (close), from a cost of ${costWriter([close[0]])(close[0].cost)}: ${listed(kinds)}.${where}`;
}

function tieText(designs: readonly DesignRow[]): string | false {
  const [tied] = groupBy(designs, ({ estimate }) => estimate).sort((a, b) => b.length - a.length);
  if (tied.length < 2) return false;
  return `${tied.length} designs have the same estimate, ${fixed(tied[0].estimate, 3)}. Designs tie if they give the same answers, or if a lucky estimate was lowered to that of the design which the search prefers at the same cost or more.`;
}

export function present(
  result: Rows,
  labels: Labels,
  stored?: Stored,
  { out }: Pick<ChooseOptions, "out"> = {},
): Document {
  const { designs, items, simulated, tried, complete, notes } = result;
  const unit = costWords(result.costUnit, labels);
  const [finding, ...details] = leadOf(result, unit);
  const best = groupBy(designs, ({ protocol }) => protocol).map((rows) =>
    rows.reduce((a, b) => (b.estimate > a.estimate ? b : a)),
  );
  const shown = designs.filter((row) => row.frontier || best.includes(row));
  const judged = simulated
    ? `Estimates are from ${grouped(items, 0)} simulated tasks that the search did not see.`
    : `Estimates are cross-validated on the ${grouped(items, 0)} items, and allow for the luck of choosing among designs.`;
  return {
    ...(stored && { finding, details }),
    caveat: simulated ? undefined : "These figures hold for new items like those of the log.",
    content: [
      !stored && [finding, ...details].join(" "),
      stored && frontierFigure(designs, unit, labels),
      { ...designTable(shown, unit), title: "Designs" },
      shown.length < designs.length &&
        (stored
          ? [
              "These are the frontier and each protocol's best.",
              { heading: `All ${designs.length} finalists`, content: designTable(designs, unit), folded: true },
            ]
          : `These are the frontier and each protocol's best. --json lists all ${designs.length} finalists.`),
      closeText(designs, shown),
      tieText(designs),
      `The search scored ${counted(tried, "design")}${complete === null ? "" : complete ? ", with every sub-panel" : ", with only the promising sub-panels"}. ${judged}`,
      { items: notes.map((note) => `Note: ${note}`) },
      !stored &&
        (out === undefined
          ? "Pass --out FOLDER for a report and a scenario of the chosen design."
          : `Stored in ${out}, ready for report. Its scenario.yaml is ready for run${result.scenario?.power ? ", power and prereg" : ""}.`),
    ],
  };
}
