import { groupBy } from "../../kernel/groups.js";
import { byCell, Cells, cellFinder } from "../../report/cells.js";
import { costWords } from "../../report/cost-unit.js";
import type { Content, Document, Entry, Stored, Table } from "../../report/document.js";
import { fixed, interval, money, withError, withInterval } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import { powerCurve } from "./figures.js";
import { leadOf } from "./finding.js";
import type { EffectRow, NullRow, PowerLists, RequiredRow, WarningRow } from "./rows.js";
import { term } from "./terms.js";
import { notesOf } from "./warnings.js";
import { hypothesisWords, outcomeWords, pathWords, perArm } from "./words.js";

const MOST_CURVES = 6;
const SHARING = { items: "on the same tasks", answers: "on the same answers", none: "on separate tasks" };

export function present(result: PowerLists, labels: Labels, stored?: Stored): Document {
  // Folders from earlier versions lack these lists.
  const { arms = [], solved = [], designs = [] } = result;
  const lists = { ...result, arms, solved, designs };
  const { curve, required, warnings } = lists;
  const plans = byCell(required).map(([first]) => first);
  const cells = new Cells([...designs, ...required], labels);
  // A remark that holds in every cell is made once.
  const remarks = (label: string, rows: WarningRow[]): string[] =>
    groupBy(rows, ({ message }) => message).map((same) => {
      const places = same.length >= required.length ? "" : ` (${same.map((row) => cells.nameOf(row)).join("; ")})`;
      return `${label}${places}: ${same[0].message}`;
    });
  const { finding, details, levels } = leadOf(lists, plans, cells);
  const isBrief = required.length > MOST_CURVES;
  const folded = (heading: string, content: Content): Content =>
    stored ? { heading, content, folded: true } : content;
  return {
    ...(stored && { finding, details }),
    content: [
      !stored && [finding, { items: details }],
      stored && curve.length > 0 && powerCurve(lists, plans, cells),
      designTable(lists, cells),
      solvedTable(lists, cells),
      solved.length < required.length && requiredTables(lists, cells),
      budgetTable(lists, cells),
      pilotTable(lists, cells),
      assuranceTable(lists, cells),
      { items: remarks("note", notesOf(lists)) },
      folded("The arms", [{ items: levels }, !isBrief && arms.length > required.length && armTable(lists, cells)]),
      folded("The tests, and their false positives", [
        effectTable(lists, cells),
        stored && "± gives a standard error, and bounds in brackets are 95% intervals.",
      ]),
      isBrief
        ? "--json gives each setting's power curve and arms."
        : folded("The power at each size", curveTable(lists, cells)),
      { items: remarks("warning", warnings), warns: true },
      cells.legend(),
    ],
  };
}

function unitOf([{ costUnit }, ...rest]: readonly RequiredRow[], labels: Labels): string {
  return costWords(rest.every((row) => row.costUnit === costUnit) ? costUnit : "prices", labels);
}

function curveTable({ curve, required }: PowerLists, cells: Cells): Table {
  const { labels } = cells;
  const header = [
    perArm(required[0], labels),
    "power",
    "95% interval",
    curve.some((row) => "assurance" in row) ? term("assurance", labels) : "assurance",
    term("false positives", labels),
    term("wrong sign", labels),
    term("exaggeration", labels),
    "tests that failed",
  ];
  return cells.table("Power by size", header, curve, (row) => [
    row.size,
    fixed(row.power, 3),
    interval(row.lower, row.upper, 3),
    "assurance" in row ? withInterval(row.assurance, row.assuranceLower, row.assuranceUpper) : undefined,
    fixed(row.falsePositive, 3),
    fixed(row.wrongSign, 3),
    fixed(row.exaggeration, 2),
    row.failed,
  ]);
}

function armTable({ arms, effect }: PowerLists, cells: Cells): Table {
  const header = ["arm", outcomeWords(effect[0].outcome, cells.labels), "weight in the effect", "from", "size"];
  const digits = arms.every(({ weight }) => Number.isInteger(weight)) ? 0 : 3;
  const anchored = arms.some(({ source }) => source && source !== "model");
  const unequal = byCell(arms).some((own) => own.some(({ size }) => size !== own[0].size));
  return cells.table("Arms", header, arms, (row) => [
    row.arm,
    fixed(row.mean),
    fixed(row.weight, digits),
    anchored ? row.source : undefined,
    unequal ? fixed(row.size, 0) : undefined,
  ]);
}

function pilotTable({ effect, required }: PowerLists, cells: Cells): Content {
  const rows = required.filter((row) => "plainSize" in row);
  if (rows.length === 0) return undefined;
  const effectsOf = cellFinder(effect);
  const header = ["the pilot's effect", "size if that were exact", "effect sized for"];
  return [
    cells.table("The pilot", header, rows, (row) => {
      const [{ pilotEstimate, pilotLower, pilotUpper }] = effectsOf(row);
      return [
        withInterval(pilotEstimate, pilotLower, pilotUpper, 4),
        row.basis === "pilot" ? fixed(row.plainSize, 0) : undefined,
        row.effect === null
          ? "–"
          : `${fixed(row.effect)} (${row.basis === "declared" ? "declared" : row.size === row.plainSize ? "as estimated" : "safeguard"})`,
      ];
    }),
    "Intervals allow for the pilot's sampling error.",
  ];
}

/** What a hypothesis must show, in a few characters. */
function claimOf({ rule, direction, margin }: EffectRow): string {
  if (rule === "equivalence") return `within ±${margin}`;
  if (direction === "either") return margin > 0 ? `beyond ±${margin}` : "not 0";
  return direction === "greater" ? `above ${margin}` : `below ${-margin}`;
}

function effectTable({ effect, nullWorld }: PowerLists, cells: Cells): Table {
  const falsePositives = ({ rate, lower, upper, world }: NullRow): Entry =>
    rate === null ? (world === "none" ? "no null world" : "not verified") : withInterval(rate, lower, upper);
  const header = [
    "hypothesis",
    "test",
    "shows the effect is",
    "true effect",
    "its power",
    term("false positives", cells.labels),
  ];
  return cells.table("Hypotheses", header, effect, (row, k) => [
    `${hypothesisWords(row, cells.labels)}${row.scale ? ` (${row.scale})` : ""}`,
    row.test,
    claimOf(row),
    withError(row),
    fixed(row.power, 3),
    falsePositives(nullWorld[k]),
  ]);
}

/** One table for each plan, under a heading that states it. */
function requiredTables({ required, arms }: PowerLists, cells: Cells): Content {
  const planOf = ({ unit, target, alpha, shares }: RequiredRow): string =>
    `Required ${unit} per arm, for power ${target} at significance level ${alpha}${shares && arms.length !== required.length ? `, ${SHARING[shares]}` : ""}`;
  const cost = `cost in ${unitOf(required, cells.labels)}`;
  const header = ["required", "95% interval", "if on separate tasks", cost, "in money", "simulated studies"];
  return groupBy(required, planOf).map((rows) => ({
    heading: planOf(rows[0]),
    content: cells.table("", header, rows, (row) => [
      fixed(row.size, 0),
      interval(row.lower, row.upper, 0),
      row.unpairedSize ?? undefined,
      fixed(row.cost, 0),
      "price" in row ? money(row.price) : undefined,
      row.simulations,
    ]),
  }));
}

function solvedTable({ solved, required }: PowerLists, cells: Cells): Table {
  // The ends are in the order of the search, which may run downwards, so an open end is neither "more" nor "less".
  const between = (low: number | null, high: number | null, show: (value: number) => string): string =>
    low === null && high === null ? "–" : `${low === null ? "…" : show(low)} to ${high === null ? "…" : show(high)}`;
  const plansOf = cellFinder(required);
  const [size, cost] = [perArm(required[0], cells.labels), `cost in ${unitOf(required, cells.labels)}`];
  const header = ["solved for", "value", "95% interval", "true effect", size, cost, "target", "power, checked afresh"];
  return cells.table("Solved for", header, solved, (row) => {
    const digits = Math.max(0, 3 - Math.floor(Math.log10(Math.abs(row.to - row.from))));
    const isWhole = [row.value, row.lower, row.upper].every((value) => value === null || Number.isInteger(value));
    const short = (value: number): string => fixed(value, isWhole ? 0 : Math.min(100, digits));
    const plan = plansOf(row).at(0);
    return [
      pathWords(row.path, cells.labels),
      row.value === null ? "–" : short(row.value),
      between(row.lower, row.upper, short),
      row.effect === null || row.lower === row.upper
        ? fixed(row.effect)
        : `${fixed(row.effect)} (${between(row.effectAtLower, row.effectAtUpper, fixed)})`,
      row.size,
      `${fixed(plan?.cost, 0)}${plan?.price ? ` (${money(plan.price)} in money)` : ""}`,
      plan?.target,
      withInterval(row.power, row.powerLower, row.powerUpper),
    ];
  });
}

function designTable({ designs, required }: PowerLists, cells: Cells): Table {
  const [size, cost] = [perArm(required[0], cells.labels), `cost in ${unitOf(required, cells.labels)}`];
  const header = ["design", size, cost, "95% interval", "in money", "simulated studies"];
  return cells.table("Designs", header, designs, (row) => [
    row.status,
    fixed(row.size, 0),
    fixed(row.cost, 0),
    interval(row.costLower, row.costUpper, 0),
    "price" in row ? money(row.price) : undefined,
    row.simulations,
  ]);
}

function budgetTable({ required }: PowerLists, cells: Cells): Table {
  const header = [
    `budget in ${unitOf(required, cells.labels)}`,
    "enough",
    `buys ${required[0].unit} per arm`,
    "power there",
  ];
  const rows = required.filter((row) => "budget" in row);
  return cells.table("Budget", header, rows, (row) => [
    row.budget,
    row.affordable === null ? "not known" : row.affordable ? "yes" : "no",
    fixed(row.affordableSize, 0),
    withInterval(row.affordablePower, row.affordablePowerLower, row.affordablePowerUpper),
  ]);
}

function assuranceTable({ required }: PowerLists, cells: Cells): Table {
  const header = ["pilot refits", "assurance at that size", "size at which assurance reaches the target"];
  const rows = required.filter((row) => "draws" in row && !row.obstacle);
  if (rows.length > 0) term("assurance", cells.labels);
  return cells.table("Assurance", header, rows, (row) => [
    row.draws,
    withInterval(row.assurance, row.assuranceLower, row.assuranceUpper),
    withInterval(row.assuredSize, row.assuredLower, row.assuredUpper, 0),
  ]);
}
