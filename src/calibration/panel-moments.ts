import { jointCorrelation, type Pair } from "../analysis/logs/pair-errors.js";
import { signalStrength } from "../engine/ability.js";
import { type PairTable, SIGNALS, stencil } from "../engine/noise/pair-table.js";
import { logit, normalDensity } from "../stats/normal.js";
import { average } from "../stats/sums.js";
import type { Domains } from "./domains.js";
import type { FittedMember } from "./members.js";

/** What a group of pairs adds to the moments. Each part is linear in the table, so tasks and groups can be mixed. */
export interface Sums {
  readonly errorCorrelation: number;
  readonly sameWrong: number;
  readonly bothWrong: number;
}

/**
 * Accuracies are binned at this width in the logit, and a bin's mean is a level. This bounds the work for any panel.
 */
const LEVEL_WIDTH = 0.1;

/** All the pairs of agents at two levels. The weights allow for abstention, and for how many items a pair shares. */
interface LevelPair {
  readonly first: number;
  readonly second: number;
  covarianceWeight: number;
  answerWeight: number;
}

/** Pairs of agents that have one latent correlation. */
interface Group {
  readonly links: readonly LevelPair[];
  /** Their error correlation in the log, and the part of it that the domains' accuracies already give. */
  readonly observed: number;
  readonly fromDomains: number;
  /** The weight of `observed` in a mean over groups. */
  readonly weight: number;
}

export interface Panel {
  /** The binned accuracies. */
  readonly levels: readonly number[];
  readonly groups: readonly Group[];
}

/** Arranges the members so that the model's moments are averaged over the same pairs and domains as the log's. */
export function arrangePanel(
  members: readonly FittedMember[],
  groups: readonly (readonly Pair[])[],
  domains?: Domains,
): Panel {
  const cellsOf = ({ accuracy, byDomain }: FittedMember): readonly number[] => byDomain ?? [accuracy];
  const binOf = (accuracy: number): number => Math.round(logit(accuracy) / LEVEL_WIDTH);
  const cells = members.flatMap(cellsOf);
  const bins = [...new Set(cells.map(binOf))];
  const levels = bins.map((bin) => average(cells.filter((accuracy) => binOf(accuracy) === bin)));
  const shares = domains?.shares ?? [1];
  const byAgent = new Map(
    members.map((member) => {
      const answers = 1 - member.abstain;
      const right = answers * member.accuracy;
      const scale = answers / Math.sqrt(right * (1 - right));
      const own = cellsOf(member);
      const met = domains?.coverage[member.agent] ?? [1];
      return [member.agent, { own, levels: own.map((cell) => bins.indexOf(binOf(cell))), met, answers, scale }];
    }),
  );

  function groupOf(pairs: readonly Pair[]): Group {
    const joint = jointCorrelation(pairs);
    const links = new Map<number, LevelPair>();
    let [divisor, fromDomains] = [0, 0];
    for (const pair of pairs) {
      const [a, b] = [byAgent.get(pair.first), byAgent.get(pair.second)];
      if (!a || !b) continue;
      const correlated = Number(pair.correlation !== null);
      const weight = pair.pooled ? pair.items * a.answers * b.answers : correlated * a.scale * b.scale;
      const total = shares.reduce((sum, share, domain) => sum + share * a.met[domain] * b.met[domain], 0);
      let [meanA, meanB, product] = [0, 0, 0];
      shares.forEach((whole, domain) => {
        const share = (whole * a.met[domain] * b.met[domain]) / total;
        if (!(share > 0)) return;
        const [first, second] = [a.levels[domain], b.levels[domain]];
        const key = Math.min(first, second) * levels.length + Math.max(first, second);
        const link = links.get(key) ?? { first, second, covarianceWeight: 0, answerWeight: 0 };
        links.set(key, link);
        link.covarianceWeight += share * weight;
        link.answerWeight += share * pair.items * a.answers * b.answers;
        meanA += share * a.own[domain];
        meanB += share * b.own[domain];
        product += share * a.own[domain] * b.own[domain];
      });
      fromDomains += weight * (product - meanA * meanB);
      const [rightA, rightB] = [a.answers * meanA, b.answers * meanB];
      divisor += pair.pooled ? (pair.items * (rightA * (1 - rightA) + rightB * (1 - rightB))) / 2 : correlated;
    }
    const scale = divisor > 0 ? 1 / divisor : 0;
    for (const link of links.values()) link.covarianceWeight *= scale;
    return {
      links: [...links.values()],
      observed: joint.value,
      fromDomains: fromDomains * scale,
      weight: joint.weight,
    };
  }
  return { levels, groups: groups.map(groupOf) };
}

/** The model's sums for a group at one difficulty spread, as a function of the table for a correlation. */
export function panelSums(
  { levels }: Panel,
  options: number,
  difficultySd: number,
): (group: Group) => (table: PairTable) => Sums {
  const step = Math.min(0.5, 0.2 / difficultySd);
  const reach = Math.ceil(5.5 / step);
  const nodes = difficultySd === 0 ? [0] : Array.from({ length: 2 * reach + 1 }, (_, node) => (node - reach) * step);
  const weights = difficultySd === 0 ? [1] : nodes.map((z) => step * normalDensity(z));
  const signals = levels.map((accuracy) => {
    const strength = signalStrength(accuracy, options, difficultySd);
    return nodes.map((z) => stencil(strength * Math.exp(-difficultySd * z)));
  });
  const [byCovariance, byAnswer] = [0, 1].map(() => new Float64Array(SIGNALS * SIGNALS));
  const seen = new Uint8Array(SIGNALS * SIGNALS);

  // The links are gathered into one weight for each entry of a table, so that each further table costs little.
  return ({ links, fromDomains }) => {
    const places: number[] = [];
    let [covarianceBase, wrongBase] = [fromDomains, 0];
    for (const { first, second, covarianceWeight, answerWeight } of links) {
      covarianceBase -= covarianceWeight * levels[first] * levels[second];
      wrongBase += answerWeight * (1 - levels[first] - levels[second]);
      for (let node = 0; node < nodes.length; node++) {
        const a = signals[first][node];
        const b = signals[second][node];
        for (let row = 0; row < 4; row++) {
          for (let column = 0; column < 4; column++) {
            const place = (a.first + row) * SIGNALS + b.first + column;
            const weight = weights[node] * a.weights[row] * b.weights[column];
            if (!seen[place]) places.push(place);
            seen[place] = 1;
            byCovariance[place] += weight * covarianceWeight;
            byAnswer[place] += weight * answerWeight;
          }
        }
      }
    }
    const [covariances, answers] = [byCovariance, byAnswer].map((all) => places.map((place) => all[place]));
    for (const place of places) byCovariance[place] = byAnswer[place] = seen[place] = 0;
    return (table) => {
      let [errorCorrelation, sameWrong, bothWrong] = [covarianceBase, 0, wrongBase];
      for (let k = 0; k < places.length; k++) {
        errorCorrelation += covariances[k] * table.bothRight[places[k]];
        bothWrong += answers[k] * table.bothRight[places[k]];
        sameWrong += answers[k] * table.sameWrong[places[k]];
      }
      return { errorCorrelation, sameWrong, bothWrong };
    };
  };
}
