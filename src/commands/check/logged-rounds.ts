import { DESIGN_FILE } from "../../analysis/experiment/columns.js";
import type { Experiment } from "../../analysis/experiment/system-log.js";
import { InputError } from "../../kernel/input-error.js";
import type { Tree } from "../../scenario/override.js";
import type { Scenario } from "../../scenario/schema.js";

/** One arm of one system, with the rounds that the logs' design gives it. */
interface LoggedArm {
  readonly domain: string;
  readonly system: string;
  readonly kinds: Readonly<Record<string, string>>;
  readonly arm: string;
  readonly rounds: number;
}

export function loggedArms(experiment: Experiment, domains: readonly string[]): LoggedArm[] {
  return domains.flatMap((domain) =>
    (experiment.domains.get(domain) ?? []).flatMap(({ name: system, kinds, arms }) =>
      [...arms].flatMap(([arm, { rounds }]) => (rounds === undefined ? [] : { domain, system, kinds, arm, rounds })),
    ),
  );
}

/** The rounds that a scenario allows such an arm. Domains, kinds and arms are laid over the ranges, in that order. */
export function roundsAllowed({ rounds, arms, domains, systems }: Scenario, own: LoggedArm): unknown[] {
  const layers: (Tree | undefined)[] = [
    Array.isArray(domains) ? undefined : domains?.[own.domain],
    ...Object.entries(systems?.kinds ?? {}).map(([kind, levels]) => levels[own.kinds[kind]]),
    arms?.[own.arm],
  ];
  return [layers.findLast((layer) => layer?.rounds)?.rounds ?? systems?.ranges.rounds ?? rounds].flat();
}

/** The hash vouches for the scenario's rounds, and an attack of another length can give the opposite verdict. */
export function requireRounds({ domain, system, arm, rounds }: LoggedArm, allowed: readonly unknown[]): void {
  if (allowed.includes(rounds)) return;
  throw new InputError(
    `${DESIGN_FILE} has rounds ${rounds} for the arm "${arm}" of ${domain}/${system}, and the scenario has ${allowed.join(" or ")}. They must agree, as the margins' hash covers the attack's rounds`,
  );
}

/** Each arm's rounds, in a fixed order. They stand for the attack's budget where the scenario declares none. */
export function loggedBudget(logged: readonly LoggedArm[]): string[] {
  return [...new Set(logged.map(({ domain, arm, rounds }) => JSON.stringify([domain, arm, rounds])))].sort();
}
