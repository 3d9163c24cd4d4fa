import { LoggedStudy } from "../../analysis/experiment/logged-study.js";
import type { Experiment } from "../../analysis/experiment/system-log.js";
import { experimentHash, readExperiment } from "../../analysis/logs/experiment-design.js";
import { InputError } from "../../kernel/input-error.js";
import type { Cell } from "../../scenario/design.js";
import type { Setup } from "../../session/setup.js";
import type { Study } from "../study.js";
import { type Case, declaredDomains, requiredCases } from "./cases.js";
import { loggedArms, loggedBudget, requireRounds, roundsAllowed } from "./logged-rounds.js";
import type { CheckLists, StudyEffects } from "./verdicts.js";
import { sampleName } from "./world.js";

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
  for (let k = 1; names.length < least; k++) if (!names.includes(sampleName(k))) names.push(sampleName(k));
  return names;
}

/** These conditions are judged under attack, whether or not the scenario describes one. */
function isOfAttack({ subject }: Case): boolean {
  return subject.kind === "condition" && ["strategy", "sentinel"].includes(subject.name);
}

export function planLoggedCheck<Lists extends CheckLists>(
  setup: Setup,
  folder: string,
  judgeAll: (cases: readonly Case[], studies: StudyEffects[][]) => Lists,
): Study<Lists> {
  return planLogged(setup, folder, (cell, experiment) => {
    const { scenario } = cell;
    const cases = setup.design
      .locating(0, () => requiredCases(cell, setup.plans))
      .map((own) => {
        const domains =
          declaredDomains(scenario) ?? loggedDomains(experiment, own.subject.kind === "condition" ? 2 : 1);
        const logged = loggedArms(experiment, domains);
        if (own.attack) for (const arm of logged) requireRounds(arm, roundsAllowed(scenario, arm));
        return { ...own, domains, attack: own.attack ?? (isOfAttack(own) ? loggedBudget(logged) : undefined) };
      });
    return () => {
      const studies = cases.map(({ domains, condition }) => [
        new LoggedStudy(experiment, domains, scenario.seed).effects(condition),
      ]);
      const lists = judgeAll(cases, studies);
      return { ...lists, verdicts: lists.verdicts.map((row) => ({ ...row, ...FROM_LOGS })) };
    };
  });
}
