import { decideByLogOdds, type Protocol, type ProtocolExtension } from "../../../engine/protocols/protocol.js";
import { InputError, type Path } from "../../../kernel/input-error.js";
import { NO_ANSWER } from "../../../records/task-record.js";
import { sumOf } from "../../../stats/sums.js";
import { equal, levelTies, ROUNDING, vote } from "./ballot.js";
import { perAgent } from "./by-name.js";

export interface DawidSkeneParams {
  confusions?: Record<string, number[][]>;
  prior?: number[];
}

function logShares(row: readonly number[], options: number, path: Path): number[] {
  if (row.length !== options) throw new InputError(`has ${row.length} entries for ${options} options`, path);
  const logSum = Math.log(sumOf(row));
  return row.map((entry) => Math.log(entry) - logSum);
}

function logMatrices(given: Record<string, number[][]>, options: number): Record<string, number[][]> {
  const entries = Object.entries(given).map(([name, rows]) => {
    const path = ["confusions", name];
    if (rows.length !== options) throw new InputError(`has ${rows.length} rows for ${options} options`, path);
    return [name, rows.map((row, truth) => logShares(row, options, [...path, truth]))];
  });
  return Object.fromEntries(entries);
}

/** The posterior for independent agents, each with its own chance of every answer under every truth. */
export const dawidSkene: ProtocolExtension<DawidSkeneParams> = {
  kind: "protocol",
  name: "dawid-skene",
  description: "The posterior under each agent's confusion matrix, given or else learnt without any truth",
  params(z) {
    const row = z.array(z.number().gt(0).max(1e9));
    return {
      confusions: z.record(z.string().min(1), z.array(row)).optional().meta({
        title: "confusion matrix of an agent",
        description:
          "For `dawid-skene`: each agent's or group's chance of every answer, a row for each truth; learnt if left out",
      }),
      prior: row.optional().meta({
        title: "prior over the options",
        description:
          "For `dawid-skene`: each option's chance of being the truth; if left out, learnt with `confusions`, or even if they are given",
      }),
    };
  },
  compile({ confusions, prior }, context): Protocol {
    const { options } = context;
    const given =
      confusions && Float64Array.from(perAgent(logMatrices(confusions, options), context, "confusions").flat(2));
    const givenPrior = prior
      ? Float64Array.from(logShares(prior, options, ["prior"]))
      : given && new Float64Array(options);
    return {
      decide(view, out): void {
        const { reporters, stances, standing } = view;
        const [logConfusions, logPrior] = [given ?? standing.logConfusions, givenPrior ?? standing.logPrior];
        // Nothing is known yet on the tasks from which the matrices are learnt.
        if (!logConfusions || !logPrior) {
          vote(view, equal, out);
          return;
        }
        const { logOdds } = out;
        logOdds.set(logPrior);
        let voters = 0;
        for (let k = 0; k < reporters.length; k++) {
          const agent = reporters[k];
          if (stances[agent] === NO_ANSWER) continue;
          voters++;
          for (let truth = 0; truth < options; truth++)
            logOdds[truth] += logConfusions[(agent * options + truth) * options + stances[agent]];
        }
        levelTies(logOdds, ROUNDING * (1 - sumOf(logOdds)));
        decideByLogOdds(view, out);
        if (voters === 0) out.answer = NO_ANSWER;
      },
    };
  },
};
