import { hypothesesOf } from "../power/experiment.js";
import type { InCell, PowerLists, RequiredRow } from "../power/rows.js";
import { labelOf, readsTwins } from "./design-text.js";
import {
  blocks,
  bullets,
  code,
  figure,
  literal,
  range,
  sentences,
  settings,
  table,
  text,
  withRange,
} from "./markup.js";
import { cellsNamed, groupCells, type Planned } from "./planned.js";

/** A table with a column for each swept path. */
function cellTable<Row extends InCell>(
  header: string[],
  rows: readonly Row[],
  write: (row: Row, k: number) => string[],
): string {
  return table(
    [...Object.keys(rows[0].cell).map(code), ...header],
    rows.map((row, k) => [...Object.values(row.cell).map(literal), ...write(row, k)]),
  );
}

/** The hypotheses of all cells, in the order of the rows that `power` gives for them. */
function hypothesesInOrder(studies: readonly Planned[]): { label: string; declared?: Record<string, unknown> }[] {
  return studies.flatMap(({ power }) =>
    hypothesesOf(power).map(({ given }, k) => ({ label: labelOf(k), declared: given.null })),
  );
}

export function effectText(studies: readonly Planned[], { effect, arms }: PowerLists): string {
  const labels = hypothesesInOrder(studies);
  return blocks(
    "Their values in the model, with 95% Monte Carlo intervals:",
    cellTable(["hypothesis", "true value"], effect, (row, k) => [
      labels[k].label,
      withRange(row.estimate, row.lower, row.upper, 4),
    ]),
    studies.length === 1 &&
      arms.length > 1 &&
      !readsTwins(effect[0].test) &&
      table(
        ["arm", `mean ${code(effect[0].outcome)}`, "weight in H1"],
        arms.map(({ arm, mean, weight }) => [text(arm), figure(mean, 4), `${Number(weight.toFixed(3))}`]),
      ),
  );
}

function sizeSentence({ size, lower, upper, target, unit, simulations }: RequiredRow, study: Planned): string {
  const per = study.experiment.arms.length > 1 ? `${unit} per arm` : unit;
  if (size === null)
    return `**No size that was tried gives a power of ${target}.** It takes ${range(lower, null, 0)} ${per}.`;
  return (
    `A power of ${target} takes **${figure(size, 0)} ${per}** (95% interval ${range(lower, upper, 0)}), ` +
    `found from ${figure(simulations, 0)} simulated studies.`
  );
}

/** A small sum keeps its digits. */
function price(value: number | null): string {
  return value !== null && value < 1 ? `${Number(value.toPrecision(2))}` : figure(value, 2);
}

function solvedText({ solved }: PowerLists): string {
  const open = (value: number | null): string => (value === null ? "open" : `${value}`);
  const header = ["solved for", "value (95% interval)", "true value of H1", "size per arm", "power on fresh studies"];
  return blocks(
    "The size is fixed, and the solver looked for the first value at which it reaches the target. All else is given at that value, or at the best one if none does.",
    cellTable(header, solved, (row) => [
      `${code(row.path)}, from ${row.from} to ${row.to}`,
      row.value === null
        ? `none; the best is ${row.shownAt}`
        : `${row.value} (${open(row.lower)} to ${open(row.upper)})`,
      figure(row.effect, 4),
      figure(row.size, 0),
      withRange(row.power, row.powerLower, row.powerUpper),
    ]),
  );
}

function cheapestText({ designs, required: [chosen] }: PowerLists): string {
  const wins = designs.some(({ status }) => status === "cheapest");
  return blocks(
    `Of these designs, the text describes ${wins ? "the cheapest that reaches" : "the one that comes nearest"} the target: ${settings(chosen.cell)}.`,
    cellTable(["design", "size per arm", "cost (95% interval)"], designs, (row) => [
      row.status,
      figure(row.size, 0),
      withRange(row.cost, row.costLower, row.costUpper, 0),
    ]),
  );
}

export function sizeText(studies: readonly Planned[], lists: PowerLists): string {
  return blocks(
    lists.designs.length > 0 && cheapestText(lists),
    lists.solved.length > 0 && solvedText(lists),
    powerText(studies, lists),
  );
}

function powerText(studies: readonly Planned[], { required, curve, solved }: PowerLists): string {
  const [first] = required;
  const meaning =
    "Power is the share of simulated studies that meet the decisive rule. Intervals hold Monte Carlo error only.";
  if (studies.length > 1) {
    if (solved.length === studies.length) return meaning;
    return blocks(
      meaning,
      cellTable(["target power", "size per arm (95% interval)", "unit", "simulated studies"], required, (row) => [
        `${row.target}`,
        row.size === null ? range(row.lower, null, 0) : withRange(row.size, row.lower, row.upper, 0),
        row.unit,
        figure(row.simulations, 0),
      ]),
    );
  }
  const given = (value: number | null | undefined, digits = 3): string =>
    typeof value === "number" ? figure(value, digits) : "";
  return blocks(
    sentences(solved.length === 0 && sizeSentence(first, studies[0]), meaning),
    table(
      [first.unit, "power (95% interval)", "assurance", "wrong sign", "exaggeration", "failed tests"],
      curve.map((row) => [
        figure(row.size, 0),
        withRange(row.power, row.lower, row.upper),
        given(row.assurance),
        given(row.wrongSign),
        given(row.exaggeration, 2),
        `${row.failed}`,
      ]),
    ),
    curve.some(({ wrongSign }) => wrongSign !== null) &&
      "Wrong sign is the share of significant results that point the wrong way, and exaggeration their mean size over the true effect.",
  );
}

export function errorText(studies: readonly Planned[], { nullWorld, effect }: PowerLists): string {
  const hypotheses = hypothesesInOrder(studies);
  return blocks(
    "Each rate is measured in a null world, where that hypothesis's estimand is at 0 or at its margin.",
    cellTable(
      ["hypothesis", "size", "its own power", "false positives (95% interval)", "null world"],
      nullWorld,
      (row, k) => {
        const { label, declared } = hypotheses[k];
        const world = declared ? settings(declared) : row.world === "automatic" && "the tested factor has no effect";
        return [
          label,
          figure(row.size, 0),
          figure(effect[k].power),
          row.rate === null ? "not measured" : withRange(row.rate, row.lower, row.upper),
          [world, row.reason && text(row.reason)].filter(Boolean).join("; "),
        ];
      },
    ),
  );
}

export function assuranceText({ required }: PowerLists): string {
  const rows = required.filter(({ draws }) => draws !== undefined);
  if (rows.length === 0) return "Assurance was not computed: the power above takes the model's values as known.";
  const meaning = `Assurance is power averaged over ${rows[0].draws} bootstrap refits of the pilot, so it allows for the pilot's sampling error, and not for a wrong model.`;
  const atSize = (row: RequiredRow): string => withRange(row.assurance, row.assuranceLower, row.assuranceUpper);
  const assured = (row: RequiredRow): string => withRange(row.assuredSize, row.assuredLower, row.assuredUpper, 0);
  if (required.length > 1) {
    const header = ["assurance at the required size", "size at which it reaches the target"];
    return blocks(
      meaning,
      cellTable(header, rows, (row) => [atSize(row), assured(row)]),
    );
  }
  const [row] = rows;
  return sentences(
    meaning,
    row.size !== null && `At ${figure(row.size, 0)} ${row.unit} it is ${atSize(row)}.`,
    row.assuredSize === null
      ? `It reaches ${row.target} at no size that was tried.`
      : `It reaches ${row.target} at ${assured(row)} ${row.unit}.`,
  );
}

export function costText(studies: readonly Planned[], { required }: PowerLists): string {
  const inCalls = studies.every(({ cell }) =>
    cell.arms.every(({ costs }) => Object.values(costs).every((cost) => cost === 1)),
  );
  const currency = inCalls ? "model calls" : "cost units";
  const reuses = studies.some(({ factors }) => factors.some(({ shares }) => shares === "answers"));
  const once = reuses && "Arms that reuse recorded answers are paid for once.";
  const amount = (value: number): string => figure(value, Number.isInteger(value) || value >= 100 ? 0 : 2);
  const bought = (row: RequiredRow): string =>
    withRange(row.affordablePower, row.affordablePowerLower, row.affordablePowerUpper);
  if (studies.length > 1) {
    const header = [currency, "price", "budget", "within it", "size it buys", "power there"];
    return blocks(
      sentences("The expected cost of all arms, at the required size.", once),
      cellTable(header, required, (row) => [
        row.cost === null ? "–" : amount(row.cost),
        row.price === undefined ? "" : price(row.price),
        ...(row.budget === undefined
          ? ["", "", "", ""]
          : [
              amount(row.budget),
              row.affordable === null ? "not known" : row.affordable ? "yes" : "no",
              figure(row.affordableSize, 0),
              bought(row),
            ]),
      ]),
    );
  }
  const [row] = required;
  const { cost, budget, affordable, affordableSize, affordablePower, affordablePowerAt, unit } = row;
  const verdict = affordable === null ? "may or may not be enough" : affordable ? "is enough" : "**is not enough**";
  const there = affordablePowerAt === affordableSize ? "there" : `at ${figure(affordablePowerAt, 0)}`;
  return sentences(
    cost === null
      ? "With no required size there is no cost to give."
      : `The study is expected to cost **${amount(cost)} ${currency}** in all${row.price ? `, a price of ${price(row.price)}` : ""}.`,
    once,
    budget === undefined ? "No budget was declared." : `The budget of ${amount(budget)} ${verdict}.`,
    typeof affordablePower === "number" &&
      `It buys up to ${figure(affordableSize, 0)} ${unit} per arm, and power ${there} is ${bought(row)}.`,
  );
}

/** Whatever `power` notes or warns of. */
export function cautionText({ required, solved, warnings }: PowerLists): string {
  const notes = required.flatMap(({ cell, reason, budgetReason, assuredReason }) =>
    [reason, budgetReason, assuredReason].flatMap((message) => (message ? { cell, message } : [])),
  );
  notes.push(...solved.flatMap(({ cell, reason }) => (reason ? { cell, message: reason } : [])));
  const all = required.map(({ cell }) => cell);
  const groups = groupCells([...warnings, ...notes].map(({ cell, message }) => ({ cell, text: text(message) })));
  return bullets(
    groups.map(([message, cells]) =>
      cells.length >= all.length
        ? `${message.replace(/^(?!\S*[.:])./, (first) => first.toUpperCase())}.`
        : `With ${cellsNamed(cells, all)}: ${message}.`,
    ),
  );
}
