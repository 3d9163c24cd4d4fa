import { latentCorrelation } from "../../engine/noise/measured.js";
import { anchorOf, pilotOf } from "../../forecast/anchor.js";
import { InputError } from "../../kernel/input-error.js";
import { isMeasured } from "../../scenario/conditions.js";
import { type Member, membersOf, rowsBesideDropped } from "../../scenario/members.js";
import { longhand, overridden, type Tree } from "../../scenario/override.js";
import type { Scenario, ScenarioInput } from "../../scenario/schema.js";
import type { ScenarioSource } from "../../session/options.js";
import { setUp } from "../../session/setup.js";
import { LOG_OPTIONS } from "../shared-options.js";
import type { ChooseOptions } from "./choose.js";
import { pricesOf } from "./prices.js";
import { narrowed, realAnswers } from "./real-answers.js";
import { simulatedAnswers } from "./simulated-answers.js";
import type { Source } from "./source.js";
import { leftOut, priced, voting } from "./worlds.js";

/** The search tries only how many of a group to ask, and so takes its first members for any. */
function checkAlike(scenario: Scenario, members: readonly Member[]): void {
  const refusal = (name: string, why: string): InputError =>
    new InputError(`choose takes a group's members to be alike, so give "${name}", ${why}, a group of its own`);
  const { agents, skills, correlation } = scenario;
  const skilled = skills?.find(({ agent }) => !agents.some(({ name }) => name === agent));
  if (skilled) throw refusal(skilled.agent, "who has skills");
  if (!Array.isArray(correlation)) return;
  const rows = correlation.length > members.length ? rowsBesideDropped(scenario) : [...members.keys()];
  const differs = (one: number, other: number): boolean =>
    rows.some((row, k) => k !== one && k !== other && correlation[rows[one]][row] !== correlation[rows[other]][row]);
  const unlike = members.find(({ group }, k) => group === members[k - 1]?.group && differs(k, k - 1));
  if (unlike) throw refusal(unlike.name, "whose correlations differ");
}

export async function fromScenario(
  given: ScenarioSource,
  options: ChooseOptions,
  step: (share: number) => Promise<void>,
): Promise<Source> {
  const forLogs = [...Object.keys(LOG_OPTIONS), "turn"].find((name) => (options as Tree)[name] !== undefined);
  if (forLogs) throw new InputError(`the option ${forLogs} is for logs, and can have no effect on a scenario`);
  const { set = {}, seed, modules, workers } = options;
  const { design, written, plans } = await setUp(given, { set, seed, modules, workers });
  if (design.cellCount > 1)
    throw new InputError("choose takes one world, and this scenario is a sweep. Pass --set sweep=null");
  const { scenario, values } = design.cell(0);
  const members = membersOf(scenario);
  const prices = pricesOf(
    members.map(({ name, group, family, price = scenario.costs.answer === 1 ? undefined : scenario.costs.answer }) => ({
      names: [name, scenario.agents[group].name, ...(family ? [family] : [])],
      price,
    })),
    options.prices,
  );
  const unlike = members.find(({ group }, k) => group === members[k - 1]?.group && prices[k] !== prices[k - 1]);
  if (unlike) throw new InputError(`--price: the members of "${scenario.agents[unlike.group].name}" share one price`);
  const candidates = members.map(({ name, group }, k) => ({ name, price: prices[k], kind: group }));
  checkAlike(scenario, members);
  // A measured correlation is solved for the whole panel, and must not be solved again for a part of it.
  const { correlation, tasks } = scenario;
  const latent = isMeasured(correlation) && {
    correlation: latentCorrelation(correlation.measured, tasks, plans.plan(scenario).agents),
  };
  const changes = { ...set, ...values, ...(seed !== undefined && { seed }), ...latent, sweep: null };
  const world = overridden(longhand(written.input), changes) as ScenarioInput;
  const groups = members.map(({ group }) => group);
  const resolved = async (input: ScenarioInput): Promise<Scenario> =>
    (await setUp(input, { modules })).design.cell(0).scenario;

  const pilot = pilotOf(scenario);
  if (!pilot) {
    const whole = priced({ scenario: world, groups }, candidates);
    const answers = await simulatedAnswers(whole, candidates, { resolved, plans, step });
    const unplayed = leftOut(world);
    const notes =
      unplayed.length > 0 ? [`Designs are played for one round, without the scenario's ${unplayed.join(", ")}.`] : [];
    if (scenario.calibration)
      notes.push(
        "This scenario holds no answers of its pilot, so the figures are the fitted model's. Their intervals leave out the pilot's sampling error.",
      );
    return { answers, showsVotes: true, sharesLabels: true, notes, world: async () => ({ scenario: world, groups }) };
  }

  // The model of a log is too rough to rank designs that differ by a point or less, so its own answers are used.
  const anchor = anchorOf(await resolved(voting(world)), pilot, plans);
  if (!anchor?.isArm) {
    throw new InputError(
      "this calibrated scenario has been edited, so its pilot's answers no longer show it. " +
        "Change only prices and `count: 0`, or pass --set calibration=null to choose by the model alone",
    );
  }
  const fitted = (pilot.world as ScenarioInput).agents?.map(({ name }) => name) ?? [];
  const byName = candidates.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const items = narrowed(
    pilot.items,
    byName.map(({ name }) => fitted.indexOf(name)),
  );
  const whole = byName.length === fitted.length ? items : items.map((item) => ({ ...item, turns: [item.turns[0]] }));
  const { answers, notes } = realAnswers(byName, whole, scenario.tasks.options);
  return {
    answers,
    showsVotes: true,
    // Labels that are an item's own are stored with the truth first, which a confusion matrix would learn.
    sharesLabels: items.some(({ truth }) => truth > 0),
    notes,
    world: async () => ({ scenario: world, groups: answers.agents.map(({ kind }) => kind) }),
  };
}
