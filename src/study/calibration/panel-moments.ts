import type { Pair } from "../../logs/pair-errors.js";
import { logit, normalDensity } from "../../stats/normal.js";
import type { AbilityCurve } from "./ability-curve.js";
import type { Stencil } from "./cubic.js";
import type { Member } from "./members.js";
import { interpolate, type PairTable, stencil } from "./pair-table.js";

export interface Moments {
  readonly errorCorrelation: number;
  readonly sameWrong: number;
}

/** Agents this close in the logit of accuracy stand at their mean, which bounds the work whatever the panel's size. */
const LEVEL_WIDTH = 0.1;

interface Level {
  readonly accuracy: number;
}

/** All the pairs between two levels. The weights hold what abstention and unequal overlap do to each moment. */
interface Link {
  readonly first: Level;
  readonly second: Level;
  covarianceWeight: number;
  answerWeight: number;
}

export interface Panel {
  readonly levels: readonly Level[];
  readonly links: readonly Link[];
}

/** Arranges the members so that the model's moments are averaged over the same pairs as the log's. */
export function arrangePanel(members: readonly Member[], pairs: readonly Pair[]): Panel {
  const binOf = ({ accuracy }: Member): number => Math.round(logit(accuracy) / LEVEL_WIDTH);
  const bins = [...new Set(members.map(binOf))];
  const levels = bins.map((bin) => {
    const peers = members.filter((member) => binOf(member) === bin);
    return { accuracy: peers.reduce((sum, { accuracy }) => sum + accuracy, 0) / peers.length };
  });
  const seats = new Map(
    members.map((member) => {
      const answers = 1 - member.abstain;
      const right = answers * member.accuracy;
      const scale = answers / Math.sqrt(right * (1 - right));
      return [member.agent, { level: bins.indexOf(binOf(member)), answers, scale }];
    }),
  );
  const correlated = pairs.filter(({ correlation }) => correlation !== null).length;
  const links = new Map<number, Link>();
  for (const pair of pairs) {
    const [a, b] = [seats.get(pair.first), seats.get(pair.second)];
    if (!a || !b) continue;
    const key = Math.min(a.level, b.level) * levels.length + Math.max(a.level, b.level);
    const link = links.get(key) ?? {
      first: levels[a.level],
      second: levels[b.level],
      covarianceWeight: 0,
      answerWeight: 0,
    };
    links.set(key, link);
    if (pair.correlation !== null) link.covarianceWeight += (a.scale * b.scale) / correlated;
    link.answerWeight += pair.items * a.answers * b.answers;
  }
  return { levels, links: [...links.values()] };
}

/** The model's moments at one difficulty spread, as a function of the table for a correlation. */
export function panelMoments(panel: Panel, ability: AbilityCurve, difficultySd: number): (table: PairTable) => Moments {
  const step = Math.min(0.5, 0.2 / difficultySd);
  const reach = Math.ceil(5.5 / step);
  const nodes = Array.from({ length: 2 * reach + 1 }, (_, node) => (node - reach) * step);
  const weights = nodes.map((z) => step * normalDensity(z));
  const signals = new Map<Level, Stencil[]>();
  for (const level of panel.levels) {
    const strength = ability.strength(level.accuracy, difficultySd);
    signals.set(
      level,
      nodes.map((z) => stencil(strength * Math.exp(-difficultySd * z))),
    );
  }
  return (table) => {
    let [errorCorrelation, sameWrong, bothWrong] = [0, 0, 0];
    for (const { first, second, covarianceWeight, answerWeight } of panel.links) {
      const [a, b] = [signals.get(first) ?? [], signals.get(second) ?? []];
      const average = (chances: Float64Array): number =>
        weights.reduce((sum, weight, node) => sum + weight * interpolate(chances, a[node], b[node]), 0);
      const bothRight = average(table.bothRight);
      errorCorrelation += covarianceWeight * (bothRight - first.accuracy * second.accuracy);
      bothWrong += answerWeight * (1 - first.accuracy - second.accuracy + bothRight);
      sameWrong += answerWeight * average(table.sameWrong);
    }
    return { errorCorrelation, sameWrong: sameWrong / bothWrong };
  };
}
