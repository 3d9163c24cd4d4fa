import { InputError } from "../kernel/input-error.js";
import { suggest } from "../kernel/suggest.js";
import { readEstimates } from "../logs/estimates.js";
import { expandFolder } from "../scenario/load.js";
import { judge as builtInJudge, type Judge } from "../theory/judge.js";
import { quickStudies } from "../theory/rates.js";
import { type Case, caseOf, casesOf, type SimulatedCase, simulatedCases } from "./check/cases.js";
import { effectsFromTable } from "./check/estimates.js";
import { runTrials } from "./check/trials.js";
import { type CheckLists, judgeCase, type StudyEffects } from "./check/verdicts.js";
import { type ScenarioSource, Session, type StudyOptions } from "./session.js";
import type { Tables } from "./tables.js";

export type { ClauseRow, VerdictRow } from "./check/verdicts.js";
export type CheckResult = Tables<CheckLists>;

export interface CheckOptions extends Omit<StudyOptions, "out"> {
  /** Repeats each study, and tests the rates of its verdicts. */
  studies?: number;
  /** Just enough repeats for that test to reject a broken rule. */
  quick?: boolean;
  /** One study with this many times the systems or replicates, whose estimates approach the world's true effects. */
  limit?: number;
  /** A rule of your own, in place of the built-in one. */
  judge?: Judge;
  /** A CSV of real estimates to judge. Nothing is simulated; a scenario gives only margins, domains and expectations. */
  estimates?: string;
}

const RULES = { command: "check" };

/** Death conditions and predictions, against what each scenario expects. A folder stands for the scenarios in it. */
export async function check(
  scenarios: ScenarioSource | readonly ScenarioSource[],
  options: CheckOptions = {},
): Promise<CheckResult> {
  checkOptions(options);
  const sources = [scenarios]
    .flat()
    .flatMap((source): ScenarioSource[] => (typeof source === "string" ? expandFolder(source) : [source]));
  const { judge = builtInJudge, estimates, limit = 1 } = options;
  const finish = (session: Session, cases: readonly Case[], studies: StudyEffects[][]): Promise<CheckResult> => {
    const parts = cases.map((own, k) => judgeCase(own, studies[k], judge, cases.length));
    return session.finish({
      verdicts: parts.flatMap(({ verdicts }) => verdicts),
      clauses: parts.flatMap(({ clauses }) => clauses),
    });
  };
  if (estimates !== undefined) {
    if (sources.length > 1) throw new InputError("a table of estimates is judged under one scenario");
    return Session.open(sources[0] ?? { name: estimates }, options, RULES, (session) =>
      finish(session, ...tableCases(session, estimates)),
    );
  }
  if (sources.length === 0) throw new InputError("name a scenario, or a table of estimates");
  const cases: SimulatedCase[] = [];
  for (const source of sources) {
    cases.push(
      ...(await Session.open(source, options, RULES, async ({ design, plans }) => simulatedCases(design, plans))),
    );
  }
  const sized = cases.map((own) => ({ ...own, world: { ...own.world, units: own.world.units * limit } }));
  const count = options.studies ?? (options.quick ? quickStudies(cases.length) : 1);
  return Session.open(sources[0], options, RULES, async (session) =>
    finish(session, cases, await runTrials(session, sized, count)),
  );
}

export function checkOptions({ studies, quick, limit, estimates }: CheckOptions): void {
  for (const [name, value] of Object.entries({ studies, limit })) {
    if (value !== undefined && !(Number.isInteger(value) && value >= 1 && value <= 1e6)) {
      throw new InputError(`${name} must be a whole number from 1 to 1000000, not ${value}`);
    }
  }
  const given = Object.entries({ studies, quick, limit, estimates }).filter(([, value]) => value);
  if (given.length > 1) throw new InputError(`${given[0][0]} and ${given[1][0]} do not go together`);
}

function tableCases({ design, plans }: Session, file: string): [Case[], StudyEffects[][]] {
  if (design.cellCount > 1) throw new InputError("a table of estimates is judged under one rule, not a sweep");
  const rows = readEstimates(file);
  const cell = design.cell(0);
  const cases = design.locating(0, () => casesOf(cell, plans));
  const known = plans.registry.all("condition").map(({ name }) => name);
  for (const { condition: name, place } of rows) {
    if (cases.some(({ subject }) => subject.name === name)) continue;
    if (!known.includes(name)) throw new InputError(`${place}: "${name}" is no death condition${suggest(name, known)}`);
    cases.push(design.locating(0, () => caseOf({ kind: "condition", name }, cell.scenario, plans)));
  }
  const { domains } = cell.scenario;
  const declared = Array.isArray(domains) ? domains : domains && Object.keys(domains);
  return [cases, cases.map((own) => [effectsFromTable(rows, own, declared)])];
}
