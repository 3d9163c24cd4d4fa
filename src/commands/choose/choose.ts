import { setImmediate } from "node:timers/promises";
import { isScenario } from "../../analysis/logs/detect.js";
import type { ReadOptions } from "../../analysis/logs/read-options.js";
import { InputError, wholeBetween } from "../../kernel/input-error.js";
import type { CostUnit } from "../../report/cost-unit.js";
import { checkFolderFor } from "../../runner/read-folder.js";
import type { ScenarioInput } from "../../scenario/schema.js";
import { isWithin, type ProtocolName } from "../../selection/design.js";
import { finalistsOf } from "../../selection/held-out.js";
import { type Judged, Judgement } from "../../selection/judge.js";
import { MOST_WORKERS, type ScenarioSource, type StudyOptions } from "../../session/options.js";
import { setUp } from "../../session/setup.js";
import type { Tables } from "../../session/tables.js";
import { fromLog } from "./from-log.js";
import { fromScenario } from "./from-scenario.js";
import { type DesignRow, designRow } from "./rows.js";
import { checkQuestion, protocolsFor } from "./scope.js";
import type { Source } from "./source.js";
import { storeChoice } from "./store.js";
import { studyScenario } from "./study.js";

/** Answer logs or folders of them, or one scenario. */
export type ChooseInput = ScenarioSource | readonly string[];

export interface ChooseOptions
  extends ReadOptions,
    Pick<StudyOptions, "set" | "seed" | "modules" | "workers" | "signal" | "onProgress"> {
  /** What one call costs, by the name of an agent, a group or a family. */
  prices?: Record<string, number>;
  /** The most that a task may cost on average. */
  budget?: number;
  /** Chooses the cheapest design that reaches this accuracy, in place of the most accurate. */
  target?: number;
  protocols?: readonly ProtocolName[];
  /** The turn at which the agents of a log answered alone; 0 by default. */
  turn?: number;
  /** A result folder, whose scenario is a study of the chosen design against the best single agent. */
  out?: string;
}

interface Findings {
  /** How many items the estimates rest on, and whether they were simulated. */
  items: number;
  simulated: boolean;
  budget: number | null;
  target: number | null;
  costUnit?: CostUnit;
  /** How many designs were scored, and whether every sub-panel within the budget was among them. */
  tried: number;
  complete: boolean | null;
  /** The most accurate single agent, whatever it costs. */
  single: DesignRow;
  notes: string[];
  /** With `out`: the stored study. */
  scenario?: ScenarioInput;
}

export type Choice = Tables<{ designs: DesignRow[] }, Findings>;

async function sourceOf(
  input: ChooseInput,
  options: ChooseOptions,
  step: (share: number) => Promise<void>,
): Promise<Source> {
  if (typeof input !== "string" && !Array.isArray(input)) return fromScenario(input as ScenarioInput, options, step);
  const paths: string[] = [input].flat();
  if (paths.length === 0) throw new InputError("no log or scenario was given");
  if (paths.some((path) => typeof path !== "string"))
    throw new InputError("choose takes logs or one scenario, not both");
  if (!paths.some(isScenario)) return fromLog(paths, options);
  if (paths.length > 1)
    throw new InputError(`choose takes logs or one scenario, and ${paths.find(isScenario)} is no log`);
  return fromScenario(paths[0], options, step);
}

/** Searches designs for the frontier of accuracy against cost, and chooses one. */
export async function choose(
  input: ChooseInput,
  options: ChooseOptions = {},
): Promise<Findings & { designs: DesignRow[] }> {
  const { budget = Number.POSITIVE_INFINITY, target, out, workers = 1 } = options;
  checkQuestion(options);
  wholeBetween("workers", workers, 1, MOST_WORKERS);
  if (out !== undefined) checkFolderFor("choose", out);
  const stretch =
    (from: number, to: number) =>
    async (share: number): Promise<void> => {
      options.onProgress?.({ share: from + share * (to - from) });
      await setImmediate();
      options.signal?.throwIfAborted();
    };
  const source = await sourceOf(input, options, stretch(0, 0.3));
  const { answers } = source;
  const { protocols, notes } = protocolsFor(source, options.protocols);
  const cheapest = answers.agents.reduce((least, agent) => (agent.price < least.price ? agent : least));
  if (!isWithin(cheapest.price, budget))
    throw new InputError(
      `--budget ${budget} buys nothing: the cheapest agent, "${cheapest.name}", costs ${cheapest.price}`,
    );

  const searching = stretch(answers.fresh ? 0.3 : 0, out === undefined ? 1 : 0.7);
  await searching(0);
  const { finalists, found } = await finalistsOf(answers, { protocols, budget, target }, searching);
  const eligible = finalists.filter(
    ({ design, cost }) => protocols.includes(design.protocol) && isWithin(cost, budget),
  );
  const singles = finalists.filter(({ design }) => design.protocol === "single");
  if (eligible.length === 0) throw new InputError(`--budget ${budget} buys no design of ${protocols.join(", ")}`);
  const judgement = new Judgement(eligible);
  const frontier = judgement.rows.filter((row) => row.frontier);
  const chosen =
    frontier.find(({ estimate }) => target !== undefined && estimate >= target) ?? frontier[frontier.length - 1];

  const alone = new Judgement(singles).rows.findLast((row) => row.frontier) as Judged;
  const single = judgement.rows.find(({ design }) => design === alone.design) ?? alone;
  const everyone = new Judgement(finalists);
  const rowOf = (row: Judged): DesignRow =>
    designRow(row, answers.agents, {
      chosen: row === chosen,
      close: (judgement.rows.includes(row) ? judgement : everyone).areClose(row.design, chosen.design),
    });
  const result = {
    ...{ items: (answers.fresh ?? answers.items).length, simulated: answers.fresh !== undefined },
    ...{ budget: options.budget ?? null, target: target ?? null, tried: found.tried.length, complete: found.complete },
    costUnit: answers.agents.every(({ price }) => price === 1) ? ("calls" as const) : ("prices" as const),
    single: rowOf(single),
    notes: [...source.notes, ...notes],
    designs: judgement.rows.map(rowOf),
  };
  if (out === undefined) {
    await searching(1);
    return result;
  }
  const { scenario, note } = await studyScenario(source, judgement.rows, chosen, single);
  await setUp(scenario, { modules: options.modules });
  const whole = { ...result, notes: [...result.notes, ...(note ? [note] : [])], scenario };
  await stretch(1, 1)(1);
  await storeChoice(out, input, options, whole);
  return whole;
}
