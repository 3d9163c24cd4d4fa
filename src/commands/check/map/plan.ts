import type { Judge } from "../../../analysis/theory/judge.js";
import { cellsOf } from "../../../session/cells.js";
import type { Setup } from "../../../session/setup.js";
import { joinLists } from "../../../session/tables.js";
import type { Study } from "../../study.js";
import { simulatedCases } from "../simulated-cases.js";
import { planTrials } from "../trials.js";
import type { CheckLists, StudyEffects } from "../verdicts.js";
import { type MapLists, type MappedCase, mapRows } from "./rows.js";
import { sampleWorlds } from "./sample.js";

/** For each thing that a scenario's cells judge, its case in every sampled world. */
function mappedCases({ design, plans, options }: Setup, limit: number): MappedCase[][] {
  const set = { ...options.set, ...(options.replicates !== undefined && { replicates: options.replicates }) };
  return [...cellsOf(design)].flatMap((cell) => {
    const byWorld = sampleWorlds(design, cell, set).map(({ values, cell: drawn }, k) =>
      simulatedCases(design, plans, [drawn]).map((own) => {
        // With one seed the worlds would share their luck, and the shares' intervals would be too narrow.
        const seed = `${own.world.seed}/${k}`;
        return { ...own, values, world: { ...own.world, seed, units: own.world.units * limit } };
      }),
    );
    return byWorld[0].map((_, subject) => byWorld.map((cases) => cases[subject]));
  });
}

/** One study of each sampled world. `limit` multiplies its size. */
export function planMaps(setups: readonly Setup[], limit: number, judge: Judge): Study<CheckLists & MapLists> {
  const maps = setups.flatMap((setup) => mappedCases(setup, limit));
  const summarise = (studies: StudyEffects[][]): CheckLists & MapLists => {
    const left = studies.flat();
    return { verdicts: [], ...joinLists(maps.map((cases) => mapRows(cases, left.splice(0, cases.length), judge))) };
  };
  return { ...planTrials(setups[0], maps.flat(), 1, summarise), others: setups.slice(1) };
}
