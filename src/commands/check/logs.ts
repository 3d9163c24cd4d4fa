import { LoggedStudy } from "../../analysis/experiment/logged-study.js";
import type { Experiment } from "../../analysis/experiment/system-log.js";
import { experimentHash, readExperiment } from "../../analysis/logs/experiment-design.js";
import { InputError } from "../../kernel/input-error.js";
import type { Cell } from "../../scenario/design.js";
import type { Setup } from "../../session/setup.js";
import type { Study } from "../study.js";
import { type Case, casesOf } from "./cases.js";
import type { CheckLists, StudyEffects } from "./verdicts.js";

/** Marks a verdict that rests on logs, so that no report calls it simulated. */
export const FROM_LOGS = { source: "logs" } as const;

/** A study that judges a folder of logs under the scenario's one cell. Nothing is simulated. */
export function planLogged<Rows>(
  setup: Setup,
  folder: string,
  prepare: (cell: Cell, experiment: Experiment) => () => Rows,
): Study<Rows> {
  const { design, options } = setup;
  if (design.cellCount > 1) throw new InputError("logs are judged under one rule, not a sweep");
  const judge = prepare(design.cell(0), readExperiment(folder));
  return {
    setup,
    identity: { options: { logs: options.out === undefined ? undefined : experimentHash(folder) } },
    workload: () => ({ loads: [], jobs: 0 }),
    divide(): never {
      throw new InputError("logs have no shards: nothing is simulated");
    },
    simulate: async () => judge(),
  };
}

/** The logs' own domains, or the name that `export` gives to one that the scenario does not name. */
export function loggedDomains({ domains }: Experiment, least: number): string[] {
  const names = [...domains.keys()];
  for (let k = 1; names.length < least; k++) if (!names.includes(`sample ${k}`)) names.push(`sample ${k}`);
  return names;
}

export function planLoggedCheck<Lists extends CheckLists>(
  setup: Setup,
  folder: string,
  judgeAll: (cases: readonly Case[], studies: StudyEffects[][]) => Lists,
): Study<Lists> {
  return planLogged(setup, folder, (cell, experiment) => {
    const { domains, seed } = cell.scenario;
    const cases = setup.design.locating(0, () => {
      const own = casesOf(cell, setup.plans);
      if (own.length > 0) return own;
      throw new InputError("is missing; it names what to check, as in { selectivity: survived }", ["expect"]);
    });
    const declared = Array.isArray(domains) ? domains : domains && Object.keys(domains);
    return () => {
      const studies = cases.map(({ subject, condition }) => {
        const names = declared ?? loggedDomains(experiment, subject.kind === "condition" ? 2 : 1);
        return [new LoggedStudy(experiment, names, seed).effects(condition)];
      });
      const lists = judgeAll(cases, studies);
      return { ...lists, verdicts: lists.verdicts.map((row) => ({ ...row, ...FROM_LOGS })) };
    };
  });
}
