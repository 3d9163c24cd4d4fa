import { InputError } from "../../kernel/input-error.js";
import type { Registry } from "../../kernel/registry.js";
import { lazily } from "../../kernel/remembered.js";
import { isMeasured } from "../../scenario/conditions.js";
import type { Scenario } from "../../scenario/schema.js";
import { findRoot } from "../../stats/root.js";
import { sumOf } from "../../stats/sums.js";
import { dot } from "../../stats/vectors.js";
import { difficultyNodes, signalAccuracy } from "../ability.js";
import type { Agents } from "../agents.js";
import type { MechanismExtension } from "../mechanism.js";
import type { Slots } from "../slots.js";
import type { Noise } from "./noise.js";
import { atCorrelation, overTasks, pairTables } from "./pair-grid.js";
import { MAX_CORRELATION, SIGNALS, stencil } from "./pair-table.js";

const PATH = ["correlation", "measured"];
/** A value this close to the end of the reachable range is that end, as the refusal prints it. */
const SLACK = 0.0005;

/** The one latent correlation at which the agents' signals give this `errorCorrelation`. */
export function latentCorrelation(measured: number, tasks: Scenario["tasks"], agents: Agents): number {
  const answering = [...agents.listed].filter((agent) => agents.abstain[agent] < 1);
  if (answering.length < 2) return 0;
  if (measured === 1 && areAlike(agents)) return 1;
  const curve = errorCorrelationCurve(tasks, agents, answering);
  const [least, most] = [curve(0), curve(MAX_CORRELATION)];
  if (measured < least - SLACK || measured > most + SLACK) {
    const range = `from ${Math.max(0, least).toFixed(3)} to ${most.toFixed(3)}`;
    const cause =
      measured < least
        ? "tasks of uneven difficulty already make them err together"
        : `the latent correlation is solved up to ${MAX_CORRELATION}, and unequal accuracies and abstention lower the top`;
    throw new InputError(`${measured} is out of reach: these agents can have ${range} (${cause})`, PATH);
  }
  return measured === 0 ? 0 : findRoot((latent) => curve(latent) - measured, 0, MAX_CORRELATION, 1e-7);
}

/** Whether a latent correlation of 1 would make all give the same answers. */
function areAlike({ count, strength, mayAbstain }: Agents): boolean {
  return !mayAbstain && strength.every((own, at) => own === strength[at - (at % count)]);
}

/**
 * `errorCorrelation` by latent correlation: the mean over pairs of (both right − the product of their accuracies) over
 * the product of their standard deviations, where no answer counts as wrong. It is linear in a pair table, so the
 * pairs, domains and difficulties are first gathered into one weight for each entry.
 */
function errorCorrelationCurve(
  { options, difficultySd, correlationSd, domains }: Scenario["tasks"],
  { count, strength, abstain }: Agents,
  answering: readonly number[],
): (latent: number) => number {
  const total = sumOf(Object.values(domains));
  const shares = Object.values(domains).map((weight) => weight / total);
  const accuracyAt = signalAccuracy(options, difficultySd);
  const members = answering.map((agent) => {
    const strengths = shares.map((_, domain) => strength[domain * count + agent]);
    const answers = 1 - abstain[agent];
    const right = answers * dot(shares, strengths.map(accuracyAt));
    const sd = Math.sqrt(right * (1 - right));
    return { strengths, weight: answers / sd, mean: right / sd };
  });

  // A sum over pairs of different agents is the square of the sum over agents, less each agent's own square.
  const byEntry = new Float64Array(SIGNALS * SIGNALS);
  const addSquare = (scale: number, first: number, values: ArrayLike<number>): void => {
    for (let a = 0; a < values.length; a++) {
      for (let b = 0; values[a] !== 0 && b < values.length; b++) {
        byEntry[(first + a) * SIGNALS + first + b] += scale * values[a] * values[b];
      }
    }
  };
  const nodes = difficultyNodes(difficultySd);
  for (const [domain, share] of shares.entries()) {
    for (const [node, ease] of nodes.scales.entries()) {
      const chance = share * nodes.weights[node];
      const bySignal = new Float64Array(SIGNALS);
      for (const { strengths, weight } of members) {
        const { first, weights } = stencil(strengths[domain] * ease);
        for (const [k, part] of weights.entries()) bySignal[first + k] += weight * part;
        addSquare(-chance * weight * weight, first, weights);
      }
      addSquare(chance, 0, bySignal);
    }
  }
  const means = members.map(({ mean }) => mean);
  const byChance = sumOf(means) ** 2 - dot(means, means);
  const pairs = members.length * (members.length - 1);
  const tableAt = pairTables(options);
  const onGrid = lazily((point) => (dot(byEntry, tableAt(point).bothRight) - byChance) / pairs);
  return (latent) => overTasks(latent, correlationSd, (own) => atCorrelation(own, onGrid));
}

/** The latent correlation is solved from the signals alone, so nothing else may move a first answer. */
export function checkMeasured(
  scenario: Scenario,
  noise: Noise,
  slots: Slots,
  mechanisms: readonly MechanismExtension[],
  registry: Registry,
): void {
  if (!isMeasured(scenario.correlation)) return;
  const changer = mechanisms.find((mechanism) => !mechanism.traits?.(scenario).keepsMeans);
  // Every built-in rule gives the signal's answer until it has read or heard something. A user's rule need not.
  const own = scenario.agents.find(
    ({ count, update }) => count > 0 && update && registry.get("update", update.rule).outside,
  );
  const cause =
    (slots.readings > 0 && "readings") ||
    (!scenario.discussion.blind && "discussion.blind: false") ||
    (own && `the update rule ${own.update?.rule}`) ||
    (changer && `the mechanism ${changer.name}`);
  if (!cause) return;
  const latent =
    noise.rowOf.length > 1
      ? `the signals alone have it at a mean latent correlation of ${noise.correlation(0, 1).toFixed(3)}`
      : "give a latent correlation";
  throw new InputError(`cannot be held with ${cause}, which can change first answers; ${latent}`, PATH);
}
