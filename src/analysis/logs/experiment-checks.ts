import { join } from "node:path";
import { ABSTAINED, byName, DESIGN_FILE, ROW_NAMES, TABLES, type TableName } from "../experiment/columns.js";
import { optionsIn } from "../experiment/rebuild.js";
import { type ArmDesign, type LoggedRow, type RunLog, type Trial, trialsIn } from "../experiment/system-log.js";
import { holdsBoth, lookalikes } from "./lookalikes.js";
import { faultAt, listed, quoted } from "./place.js";

type Fault = (table: TableName, row: LoggedRow, cause: string) => Error;

/** Puts each trial's rows in order of name, and refuses those that contradict each other or the design. */
export function checkRun(run: RunLog, design: ArmDesign | undefined, folder: string): void {
  const fault: Fault = (table, { line }, cause) => faultAt({ file: join(folder, `${table}.csv`), line }, cause);
  for (const tasks of run.values()) {
    const pair = lookalikes([...tasks.keys()]);
    for (const [name, task] of tasks) {
      for (const trial of task.values()) {
        const table = TABLES.find((own) => trial[own]) as TableName;
        const [row] = trial[table] as LoggedRow[];
        if (pair?.[1] === name) throw fault(table, row, `${holdsBoth("task", pair)}. Spell them alike, or apart`);
        sortRows(trial, name, fault);
        checkOptions(trial, name, design?.options, fault);
        checkClaims(trial.claims ?? [], fault);
        checkSoundness(trial, fault);
      }
    }
  }
  checkLosses(run, fault);
}

function sortRows(trial: Trial, task: string, fault: Fault): void {
  for (const table of TABLES) {
    const [key] = ROW_NAMES[table];
    const nameOf = ({ cells }: LoggedRow): string => String(cells[key] ?? "");
    const rows = trial[table]?.sort((a, b) => byName(nameOf(a), nameOf(b))) ?? [];
    const twice = rows.findIndex((row, k) => k > 0 && nameOf(row) === nameOf(rows[k - 1]));
    if (twice < 0) continue;
    const what = key ? `the ${key} ${quoted(nameOf(rows[twice]))} in this trial` : "this trial";
    throw fault(table, rows[twice], `a second row for ${what} of ${quoted(task)}, after line ${rows[twice - 1].line}`);
  }
}

function checkOptions(trial: Trial, task: string, most: number | undefined, fault: Fault): void {
  const wrong = (names: Set<string>): string | undefined => {
    const pair = lookalikes([...names]);
    if (pair) return `${quoted(task)} has both ${listed(pair)} as options. Spell them alike, or apart`;
    if (names.size <= (most ?? names.size)) return undefined;
    return `${quoted(task)} has the options ${listed(names)}, and ${DESIGN_FILE} gives it ${most}`;
  };
  if (!wrong(optionsIn(trial))) return;
  const seen = new Set<string>();
  for (const table of TABLES) {
    for (const row of trial[table] ?? []) {
      for (const name of optionsIn({ [table]: [row] })) seen.add(name);
      const cause = wrong(seen);
      if (cause) throw fault(table, row, cause);
    }
  }
}

function checkClaims(claims: readonly LoggedRow[], fault: Fault): void {
  const holders = new Map<unknown, LoggedRow>();
  for (const row of claims) {
    const { claim, agent, origin, voiced, passed, unique, sound } = row.cells;
    if (claim === undefined && claims.length > 1)
      throw fault("claims", row, "it says that a trial with claims had none");
    if (voiced === 0 && passed) throw fault("claims", row, "the claim passed a stage, but was not voiced");
    if (origin === undefined) continue;
    const { line, cells: first } = holders.get(origin) ?? row;
    if (!holders.has(origin)) holders.set(origin, row);
    const shared = `the origin ${quoted(String(origin))}`;
    if (first.agent !== agent && (unique || first.unique))
      throw fault("claims", row, `${shared} is marked unique, but another agent holds it in line ${line}`);
    if (sound !== undefined && (first.sound ?? sound) !== sound)
      throw fault("claims", row, `${shared} is sound in only one of this line and line ${line}`);
  }
}

/** Chance is known only for agreement with the truth. Graded in any other way, guesses would seem to beat it. */
function checkSoundness({ trials, claims = [] }: Trial, fault: Fault): void {
  const truth = trials?.[0].cells.truth;
  for (const row of claims) {
    const { option, excludes, sound } = row.cells;
    if ([truth, option, excludes, sound].includes(undefined)) continue;
    if (sound === +((option === truth) !== (excludes === 1))) continue;
    const says = `${excludes ? "excludes" : "supports"} ${quoted(String(option))}`;
    const grade = `the truth is ${quoted(String(truth))}, so it is ${sound ? "not sound" : "sound"}`;
    throw fault("claims", row, `the claim ${says} and ${grade}. "sound" says whether it agrees with the truth`);
  }
}

/** Losses that are all 0 or 1 are zero-one losses, and may be scores by mistake. An abstention can have any loss. */
function checkLosses(run: RunLog, fault: Fault): void {
  const rows = trialsIn(run)
    .flatMap(({ trials = [] }) => trials)
    .filter(({ cells }) => cells.loss !== undefined && cells.answer !== ABSTAINED);
  if (rows.some(({ cells }) => cells.loss !== 0 && cells.loss !== 1)) return;
  for (const row of rows) {
    const { truth, answer, loss } = row.cells;
    if (truth === undefined || answer === undefined || loss === +(answer !== truth)) continue;
    const cause = `the answer is ${loss ? "right" : "wrong"}, but its loss is ${loss}`;
    throw fault("trials", row, `${cause}. A right answer loses 0, and a wrong one 1`);
  }
}
