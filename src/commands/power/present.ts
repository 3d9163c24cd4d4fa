import { groupBy } from "../../kernel/groups.js";
import { byCell, Cells, cellFinder } from "../../report/cells.js";
import type { Content, Document, Entry, Stored, Table } from "../../report/document.js";
import { fixed, interval, money, withError, withInterval } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import { powerCurve } from "./figures.js";
import { findingOf } from "./finding.js";
import type { EffectRow, NullRow, PowerLists, RequiredRow, WarningRow } from "./rows.js";
import { notesOf } from "./warnings.js";

const MOST_CURVES = 6;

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
  return {
    finding: stored && findingOf(lists, plans, cells),
    content: [
      stored && curve.length > 0 && powerCurve(lists, plans, cells),
      required.length > MOST_CURVES
        ? "--json gives each cell's power curve and arms."
        : [curveTable(lists, cells), arms.length > required.length && armTable(lists, cells)],
      effectTable(lists, cells),
      pilotTable(lists, cells),
      stored && "± gives a standard error, and bounds in brackets are 95% intervals.",
      designTable(lists, cells),
      solvedTable(lists, cells),
      solved.length < required.length && requiredTables(lists, cells),
      budgetTable(lists, cells),
      assuranceTable(lists, cells),
      { items: remarks("note", notesOf(lists)) },
      { items: remarks("warning", warnings), warns: true },
      cells.legend(),
    ],
  };
}

function curveTable({ curve, required }: PowerLists, cells: Cells): Table {
  const header = [
    `${required[0].unit} per arm`,
    "power",
    "95% interval",
    "assurance",
    "false positives",
    "wrong sign",
    "exaggeration",
    "failed",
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
  const header = ["arm", effect[0].outcome, "weight in the contrast", "from", "size"];
  const anchored = arms.some(({ source }) => source && source !== "model");
  const unequal = byCell(arms).some((own) => own.some(({ size }) => size !== own[0].size));
  return cells.table("Arms", header, arms, (row) => [
    row.arm,
    fixed(row.mean),
    Number(row.weight.toFixed(3)),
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
  const header = ["hypothesis", "test", "shows", "true effect", "its power", "false positives"];
  return cells.table("Hypotheses", header, effect, (row, k) => [
    row.scale ? `${row.hypothesis} (${row.scale})` : row.hypothesis,
    row.test,
    claimOf(row),
    withError(row),
    fixed(row.power, 3),
    falsePositives(nullWorld[k]),
  ]);
}

/** One table for each plan, under a heading that states it. */
function requiredTables({ required }: PowerLists, cells: Cells): Content {
  const planOf = ({ unit, target, alpha, shares }: RequiredRow): string =>
    `Required ${unit} per arm, for power ${target} at α ${alpha}${shares ? ` (shares: ${shares})` : ""}`;
  return groupBy(required, planOf).map((rows) => ({
    heading: planOf(rows[0]),
    content: cells.table("", ["required", "95% interval", "cost", "price", "simulations"], rows, (row) => [
      fixed(row.size, 0),
      interval(row.lower, row.upper, 0),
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
  const size = `${required[0].unit} per arm`;
  const header = ["solved for", "value", "95% interval", "true effect", size, "cost", "target", "fresh power"];
  return cells.table("Solved for", header, solved, (row) => {
    const digits = Math.max(0, 3 - Math.floor(Math.log10(Math.abs(row.to - row.from))));
    const short = (value: number): string => `${Number(value.toFixed(Math.min(100, digits)))}`;
    const plan = plansOf(row).at(0);
    return [
      row.path,
      row.value === null ? "–" : short(row.value),
      between(row.lower, row.upper, short),
      row.effect === null || row.lower === row.upper
        ? fixed(row.effect)
        : `${fixed(row.effect)} (${between(row.effectAtLower, row.effectAtUpper, fixed)})`,
      row.size,
      `${fixed(plan?.cost, 0)}${plan?.price ? ` (price ${money(plan.price)})` : ""}`,
      plan?.target,
      withInterval(row.power, row.powerLower, row.powerUpper),
    ];
  });
}

function designTable({ designs, required }: PowerLists, cells: Cells): Table {
  const header = ["design", `${required[0].unit} per arm`, "cost", "95% interval", "price", "simulations"];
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
  const header = ["budget", "enough", `buys ${required[0].unit} per arm`, "power there"];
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
  return cells.table("Assurance", header, rows, (row) => [
    row.draws,
    withInterval(row.assurance, row.assuranceLower, row.assuranceUpper),
    withInterval(row.assuredSize, row.assuredLower, row.assuredUpper, 0),
  ]);
}
