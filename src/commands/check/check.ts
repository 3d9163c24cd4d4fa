import { fileURLToPath } from "node:url";
import { readEstimates } from "../../analysis/logs/estimates.js";
import { judge as builtInJudge, type Judge } from "../../analysis/theory/judge.js";
import { quickStudies } from "../../analysis/theory/rates.js";
import type { Plans } from "../../experiment/plans.js";
import { InputError, wholeBetween } from "../../kernel/input-error.js";
import { portablePath } from "../../kernel/portable-path.js";
import { suggest } from "../../kernel/suggest.js";
import type { Uses } from "../../scenario/design.js";
import { expandFolder } from "../../scenario/load.js";
import { moduleUrl, type ScenarioSource, type StudyOptions } from "../../session/options.js";
import { type Setup, type SetupOptions, setUp } from "../../session/setup.js";
import { joinLists, type Tables } from "../../session/tables.js";
import { allGroups, hasOutside, measuresGiving, worldsOf } from "../../session/uses.js";
import type { Study } from "../study.js";
import { type Case, caseOf, casesOf, declaredDomains } from "./cases.js";
import { effectsFromTable } from "./estimates.js";
import { planLoggedCheck } from "./logs.js";
import { planMaps } from "./map/plan.js";
import type { MapLists } from "./map/rows.js";
import { simulatedCases } from "./simulated-cases.js";
import { MOST_STUDIES, planTrials } from "./trials.js";
import { type CheckLists, judgeCase, type StudyEffects } from "./verdicts.js";

export type CheckResult = Tables<CheckLists & MapLists>;

export interface CheckOptions extends StudyOptions {
  /** Repeats each study, and tests the rates of its verdicts. */
  studies?: number;
  /** Just enough repeats for that test to reject a broken rule. */
  quick?: boolean;
  /** One study with this many times the systems or replicates, whose estimates approach the world's true effects. */
  limit?: number;
  /** A rule of your own, in place of the built-in one; or a module that exports one as its default, as `out` needs. */
  judge?: Judge | string | URL;
  /** A CSV of real estimates to judge. Nothing is simulated; a scenario gives only margins, domains and expectations. */
  estimates?: string;
  /** A folder of an experiment's logs to judge. Nothing is simulated. */
  logs?: string;
  /** Judges worlds sampled from the scenario's `map`, and fills `maps`, `worlds` and `splits` in place of `verdicts`. */
  map?: boolean;
}

const checkUses = (plans: Plans): Uses => ({
  worlds: worldsOf,
  sharesOverrides: true,
  measures(scenario): string[] {
    const { expect = {}, predictions = {} } = scenario;
    const effects = Object.values(predictions).flatMap((prediction) => prediction.effects);
    const metrics = effects.flatMap(({ metric, ...rest }) => (metric === undefined ? [] : [{ ...rest, metric }]));
    const judgesCondition =
      effects.some(({ condition }) => condition) || Object.keys(expect).some((name) => !(name in predictions));
    // A condition picks its measures as it runs. No built-in one reads `curves`.
    const ofConditions = allGroups(plans).filter((group) => group !== "curves" || hasOutside(plans, "condition"));
    return [...measuresGiving(metrics, scenario, plans), ...(judgesCondition ? ofConditions : [])];
  },
});

export const RULES = { uses: checkUses };

export async function planCheck(
  scenarios: ScenarioSource | readonly ScenarioSource[],
  options: CheckOptions & SetupOptions,
): Promise<Study<CheckLists & MapLists>> {
  checkOptions(options);
  const { estimates, limit = 1, storedSources } = options;
  const sources = [scenarios]
    .flat()
    .flatMap((source): ScenarioSource[] =>
      typeof source === "string" && !storedSources ? expandFolder(source) : [source],
    );
  const { judge, file } = await judgeOf(options);
  const files = { judge: file, estimates };
  if (options.logs !== undefined) {
    if (sources.length !== 1) throw new InputError("logs are judged under one scenario, which names what to check");
    const setup = await setUp(sources[0], options, RULES);
    const study = planLoggedCheck(setup, options.logs, (cases, studies) => judgeAll(cases, studies, judge));
    return { ...study, identity: { ...study.identity, files } };
  }
  if (estimates !== undefined) {
    if (sources.length > 1) throw new InputError("a table of estimates is judged under one scenario");
    const setup = await setUp(sources[0] ?? { name: portablePath(estimates) }, options, RULES);
    const [cases, studies] = tableCases(setup, estimates);
    return {
      setup,
      identity: { files },
      workload: () => ({ loads: [], jobs: 0 }),
      divide(): never {
        throw new InputError("a table of estimates has no shards: nothing is simulated");
      },
      simulate: async () => judgeAll(cases, studies, judge),
    };
  }
  if (sources.length === 0) throw new InputError("name a scenario, or a table of estimates");
  const setups: Setup[] = [];
  for (const source of sources) setups.push(await setUp(source, options, RULES));
  const cases = setups.flatMap(({ design, plans }) => simulatedCases(design, plans));
  refuseIdle(setups);
  if (options.map) return { ...planMaps(setups, limit, judge), identity: { options: { map: true, limit }, files } };
  const sized = cases.map((own) => ({ ...own, world: { ...own.world, units: own.world.units * limit } }));
  const count = options.studies ?? (options.quick ? quickStudies(cases.length) : 1);
  return {
    ...planTrials(setups[0], sized, count, (studies) => judgeAll(cases, studies, judge)),
    others: setups.slice(1),
    identity: { options: { studies: count, limit }, files },
  };
}

function judgeAll(cases: readonly Case[], studies: StudyEffects[][], judge: Judge): CheckLists & MapLists {
  const lists = joinLists(cases.map((own, k) => judgeCase(own, studies[k], judge, cases.length)));
  return { ...lists, maps: [], worlds: [], splits: [] };
}

/** An override is given to every scenario, and is refused only if it has no effect in any. */
function refuseIdle(setups: readonly Setup[]): void {
  for (const [path, fault] of setups[0].design.idleOverrides) {
    if (setups.every(({ design }) => design.idleOverrides.has(path))) throw fault;
  }
}

async function judgeOf({ judge = builtInJudge, out }: CheckOptions): Promise<{ judge: Judge; file?: string }> {
  if (typeof judge === "function") {
    if (out === undefined || judge === builtInJudge) return { judge };
    throw new InputError(
      "a folder cannot tell one function from another: with `out`, give the judge as its module's path",
    );
  }
  const url = moduleUrl(judge);
  const loaded = await import(url).catch((error: Error) => {
    throw new InputError(`the judge ${judge} did not load: ${error.message}`);
  });
  if (typeof loaded.default === "function") return { judge: loaded.default, file: fileURLToPath(url) };
  throw new InputError(`${judge} must export as its default a function from evidence to a verdict`);
}

function checkOptions({ studies, quick, limit, estimates, logs, map }: CheckOptions): void {
  for (const [name, value] of Object.entries({ studies, limit })) {
    if (value !== undefined) wholeBetween(name, value, 1, MOST_STUDIES);
  }
  // A map's studies may be made larger, so `limit` goes with it.
  const given = Object.entries({ studies, quick, ...(map ? { map } : { limit }), estimates, logs }).filter(
    ([, value]) => value,
  );
  if (given.length > 1) throw new InputError(`${given[0][0]} and ${given[1][0]} do not go together`);
}

function tableCases(setup: Setup, file: string): [Case[], StudyEffects[][]] {
  const { design, plans } = setup;
  refuseIdle([setup]);
  if (design.cellCount > 1) throw new InputError("a table of estimates is judged under one rule, not a sweep");
  const cell = design.cell(0);
  const declared = declaredDomains(cell.scenario);
  const rows = readEstimates(file, declared);
  const cases = design.locating(0, () => casesOf(cell, plans));
  const known = plans.registry.all("condition").map(({ name }) => name);
  for (const { condition: name, place } of rows) {
    if (cases.some(({ subject }) => subject.name === name)) continue;
    if (!known.includes(name)) throw new InputError(`${place}: "${name}" is no death condition${suggest(name, known)}`);
    cases.push(design.locating(0, () => caseOf({ kind: "condition", name }, cell.scenario, plans)));
  }
  return [cases, cases.map((own) => [effectsFromTable(rows, own, declared)])];
}
