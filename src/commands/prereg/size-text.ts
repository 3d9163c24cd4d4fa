import type { Content } from "../../report/document.js";
import { entryText, grouped, interval, listed, type Maybe, withInterval } from "../../report/format.js";
import { code, text } from "../../report/markdown.js";
import type { PowerLists, RequiredRow } from "../power/rows.js";
import { notesOf } from "../power/warnings.js";
import { bullets, cellTable, sentences, settings, toFillIn, withRange } from "./markup.js";
import { cellsNamed, forecastsFromPilot, groupCells, isUnequal, type Planned, perArm } from "./planned.js";

const SAFEGUARD = "nine times in ten, real power is then no more than 0.05 below the target";

function sizeSentence(study: Planned): string {
  const { size, lower, upper, target, unit, simulations, reason, obstacle, basis, stoppedAt } = study.results.required;
  const per = study.experiment.arms.length > 1 ? `${unit} ${perArm([study])}` : unit;
  if (obstacle || lower === null) return `**This study has no sample size**: ${text(reason ?? "")}.`;
  if (stoppedAt)
    return `**The size for a power of ${target} is not known**: because of the budget, the search stopped at ${grouped(stoppedAt, 0)} ${per}.`;
  if (size === null)
    return `**No size that was tried gives a power of ${target}.** It takes ${entryText(interval(lower, null, 0), grouped)} ${per}, perhaps many more.`;
  const range = entryText(interval(lower, upper, 0), grouped);
  const found = `to the precision of ${grouped(simulations, 0)} simulated studies`;
  return basis === "pilot"
    ? `The study takes **${grouped(size, 0)} ${per}**, a safeguard size ${found}. The size that a power of ${target} needs has a 95% interval of ${range}.`
    : `A power of ${target} takes **${grouped(size, 0)} ${per}** (95% interval ${range}), ${found}.`;
}

/** Each arm's own size, or "" if they are all alike. */
function armSizes(study: Planned): string {
  const { arms } = study.results;
  if (!isUnequal(study) || arms.some(({ size }) => size === null)) return "";
  return listed(arms.map(({ arm, size }) => `${grouped(size, 0)} in ${code(arm)}`));
}

function solvedText({ solved }: PowerLists, per: string): Content {
  const open = (value: number | null): string => (value === null ? "open" : `${value}`);
  const header = ["solved for", "value (95% interval)", "true value of H1", `size ${per}`, "power on fresh studies"];
  return [
    "The size is fixed, and the solver looked for the first value at which it reaches the target. All else is given at that value, or at the best one if none does.",
    cellTable(header, solved, (row) => [
      `${code(row.path)}, from ${row.from} to ${row.to}`,
      row.value === null
        ? `none; the best is ${row.shownAt}`
        : `${row.value} (${open(row.lower)} to ${open(row.upper)})`,
      grouped(row.effect, 4),
      grouped(row.size, 0),
      withInterval(row.power, row.powerLower, row.powerUpper),
    ]),
  ];
}

function cheapestText({ designs, required: [chosen] }: PowerLists, per: string): Content {
  const wins = designs.some(({ status }) => status === "cheapest");
  return [
    `Of these designs, the text describes ${wins ? "the cheapest that reaches" : "the one that comes nearest"} the target: ${settings(chosen.cell)}.`,
    cellTable(["design", `size ${per}`, "cost (95% interval)"], designs, (row) => [
      row.status,
      grouped(row.size, 0),
      withInterval(row.cost, row.costLower, row.costUpper, 0),
    ]),
  ];
}

function requiredText(studies: readonly Planned[], { required, solved }: PowerLists): Content {
  const [first] = studies;
  if (studies.length === 1)
    return sentences(solved.length === 0 && sizeSentence(first), armSizes(first) && `That is ${armSizes(first)}.`);
  if (solved.length === studies.length) return undefined;
  const header = ["target power", `size ${perArm(studies)} (95% interval)`, "by arm", "unit", "simulated studies"];
  return cellTable(header, required, (row, k) => [
    `${row.target}`,
    row.obstacle || row.lower === null
      ? "none; see the cautions"
      : row.size === null
        ? interval(row.lower, null, 0)
        : withInterval(row.size, row.lower, row.upper, 0),
    armSizes(studies[k]),
    row.unit,
    grouped(row.simulations, 0),
  ]);
}

export function sizeText(studies: readonly Planned[], lists: PowerLists): Content {
  const isOpen = lists.solved.length === 0 && lists.required[0].size === null;
  return [
    lists.designs.length > 0 && cheapestText(lists, perArm(studies)),
    lists.solved.length > 0 && solvedText(lists, perArm(studies)),
    requiredText(studies, lists),
    studies.length > 1
      ? toFillIn("which of these sizes the study will have")
      : isOpen && toFillIn("a size, without which this plan is not complete"),
  ];
}

/** How a size that rests on the pilot's forecast allows for that forecast's error. */
export function safeguardText({ required, solved }: PowerLists): Content {
  const rows = required.filter(({ basis, size }) => basis === "pilot" && size !== null);
  if (rows.length === 0 || solved.length > 0) return undefined;
  const plain = (row: RequiredRow): string => withRange(row.plainSize, row.simulationLower, row.simulationUpper, 0);
  if (required.length > 1) {
    const header = [
      "effect for which it has the target power",
      "size if the forecast were exact (95% Monte Carlo interval)",
    ];
    return [
      `A size that rests on the pilot's forecast is a safeguard against that forecast's error: ${SAFEGUARD}.`,
      cellTable(header, rows, (row) => [grouped(row.effect, 4), plain(row)]),
    ];
  }
  const [row] = rows;
  return sentences(
    `The size is a safeguard against the forecast's error: ${SAFEGUARD}.`,
    row.effect !== null && `It has a power of ${row.target} for an effect of ${grouped(row.effect, 4)}.`,
    typeof row.plainSize === "number" &&
      `If the forecast were exact, ${plain(row)} ${row.unit} would do, where the interval is Monte Carlo error only.`,
  );
}

export function powerText(studies: readonly Planned[], { required: [first], curve }: PowerLists): Content {
  const meaning = sentences(
    "Power is the chance that a study meets the inference criteria.",
    studies.some(({ results }) => results.required.basis === "pilot") &&
      "It is given at the forecast effect, unless one is declared.",
    studies.some(forecastsFromPilot)
      ? "Intervals allow for the pilot's sampling error as well as Monte Carlo error."
      : "Intervals hold Monte Carlo error only.",
  );
  if (studies.length > 1) return meaning;
  const given = (value: Maybe, digits = 3): string => (typeof value === "number" ? grouped(value, digits) : "");
  return [
    meaning,
    {
      header: [
        isUnequal(studies[0]) ? `${first.unit} ${perArm(studies)}` : first.unit,
        "power (95% interval)",
        "assurance",
        "wrong sign",
        "exaggeration",
        "failed tests",
      ],
      rows: curve.map((row) => [
        grouped(row.size, 0),
        withInterval(row.power, row.lower, row.upper),
        given(row.assurance),
        given(row.wrongSign),
        given(row.exaggeration, 2),
        `${row.failed}`,
      ]),
    },
    curve.some(({ wrongSign }) => wrongSign !== null) &&
      "Wrong sign is the share of significant results that point the wrong way, and exaggeration their mean size over the true effect.",
  ];
}

export function assuranceText(studies: readonly Planned[], { required }: PowerLists): Content {
  const rows = required.filter(({ draws }) => draws !== undefined);
  if (required.every(({ obstacle }) => obstacle)) return "With no sample size, no size is given for assurance either.";
  if (rows.length === 0)
    return `Assurance was not computed${studies.some(forecastsFromPilot) ? "" : ": the power above takes the model's values as known"}.`;
  const meaning = `Assurance is power averaged over ${rows[0].draws} bootstrap refits of the pilot, so it allows for the pilot's sampling error, and not for a wrong model.`;
  const atSize = (row: RequiredRow): string => withRange(row.assurance, row.assuranceLower, row.assuranceUpper);
  const assured = (row: RequiredRow): string => withRange(row.assuredSize, row.assuredLower, row.assuredUpper, 0);
  if (required.length > 1) {
    const header = ["assurance at the required size", "size at which it reaches the target"];
    return [meaning, cellTable(header, rows, (row) => [atSize(row), assured(row)])];
  }
  const [row] = rows;
  return sentences(
    meaning,
    row.size !== null && `At ${grouped(row.size, 0)} ${row.unit} it is ${atSize(row)}.`,
    row.assuredSize === null
      ? `It reaches ${row.target} at no size that was tried.`
      : `It reaches ${row.target} at ${assured(row)} ${row.unit}.`,
  );
}

/** Whatever `power` notes or warns of. */
export function cautionText({ required, solved, warnings }: PowerLists): Content {
  const notes = notesOf({ required, solved });
  const all = required.map(({ cell }) => cell);
  const groups = groupCells(
    [...warnings, ...notes].map(({ cell, message }) => ({ cell, text: text(message.replace(/\.$/, "")) })),
  );
  return bullets(
    groups.map(([message, cells]) =>
      cells.length >= all.length
        ? `${message.replace(/^(?!\S*[.:])./, (first) => first.toUpperCase())}.`
        : `With ${cellsNamed(cells, all)}: ${message}.`,
    ),
  );
}
