import {
  ABSTAINED,
  OF_VOICED,
  PASSED,
  PROBABILITY,
  type TableName,
  TRIAL_NUMBERS,
  WORDING_COLUMNS,
} from "../../analysis/experiment/columns.js";
import type { Layout } from "../../records/layout.js";
import { isExclusion, NO_ANSWER, STAGES, type TaskRecord, WORDING } from "../../records/task-record.js";
import { softmax } from "../../stats/softmax.js";
import { letters } from "./answer-writer.js";

export type Cells = Record<string, string | number>;

export const yesNo = (flag: number | boolean): string => (flag ? "yes" : "no");

/** The 365th option's letters would read as a missing value. */
function optionName(option: number): string {
  return option === NO_ANSWER ? ABSTAINED : letters(option).replace(/^NA$/, "NA0");
}

function pick(all: Cells, columns: ReadonlySet<string>, probabilities?: Float64Array): Cells {
  const cells = Object.fromEntries(Object.entries(all).filter(([name]) => columns.has(name)));
  if (probabilities && columns.has("p"))
    for (const [option, p] of probabilities.entries()) cells[PROBABILITY + optionName(option)] = p;
  return cells;
}

type RowMaker = (record: TaskRecord, layout: Layout, columns: ReadonlySet<string>) => Cells[];

const trials: RowMaker = (record, { domains }, columns) => {
  const all = {
    topic: domains[record.domain],
    truth: optionName(record.truth),
    answer: optionName(record.answer),
    ...Object.fromEntries(Object.entries(TRIAL_NUMBERS).map(([name, { get }]) => [name, get(record)])),
  };
  return [pick(all, columns, record.probabilities)];
};

const answers: RowMaker = ({ asked, firstStances, finalStances, firstBeliefs }, { agents, options }, columns) =>
  agents.flatMap((agent, k) => {
    if (!asked[k]) return [];
    const probabilities = new Float64Array(options).fill(1 / options);
    if (firstStances[k] !== NO_ANSWER) softmax(firstBeliefs, k * options, probabilities);
    const all = { first: optionName(firstStances[k]), final: optionName(finalStances[k]) };
    return [{ agent, ...pick(all, columns, probabilities) }];
  });

const claims: RowMaker = ({ claims: own }, { agents, features, readings }, columns) => {
  const entry = features.indexOf("entry");
  const rows = Array.from({ length: readings }, (_, row): Cells => {
    const isTwin = own.twin[row] >= 0;
    const all: Cells = {
      origin: isTwin ? `twin${row + 1}` : `o${own.source[row]}`,
      option: optionName(own.option[row]),
      excludes: yesNo(isExclusion(own.weight[row])),
      sound: yesNo(own.sound[row]),
      unique: yesNo(own.unique[row]),
      voiced: yesNo(own.voiced[row]),
      passed: PASSED[own.passed[row]],
      read: yesNo(own.read[row]),
      entry: entry < 0 ? 0 : own.features[row * features.length + entry],
    };
    if (columns.has(WORDING_COLUMNS[0]))
      for (const [k, name] of WORDING_COLUMNS.entries()) all[name] = own.wording[row * WORDING + k];
    if (!own.voiced[row]) for (const name of OF_VOICED) if (name in all) all[name] = "";
    const twin: Cells = isTwin ? { twin: `pair${own.twin[row] + 1}` } : {};
    return { claim: `c${row + 1}`, agent: agents[own.author[row]], ...twin, ...pick(all, columns) };
  }).filter((_, row) => own.twin[row] >= 0 || own.source[row] !== -1);
  return rows.length > 0 ? rows : [{ claim: "", agent: "" }];
};

const sentinels: RowMaker = ({ sentinels: { pairs, passed, recognised } }, _, columns) => {
  let left = recognised;
  return Array.from({ length: pairs }, (_, k) => {
    const [sound, unsound] = passed.subarray(2 * k, 2 * k + 2);
    // A record counts the recognised pairs. They are among those with the wanted verdicts, whose rows are all alike.
    const known = sound === STAGES.length && unsound === 0 && left-- > 0;
    const all = { recognised: yesNo(known), soundPassed: PASSED[sound], falsePassed: PASSED[unsound] };
    return { pair: `s${k + 1}`, ...pick(all, columns) };
  });
};

/** What an experimenter would write down of one trial in each table, given the columns that are wanted. */
export const TRIAL_ROWS: Readonly<Record<TableName, RowMaker>> = { trials, answers, claims, sentinels };
