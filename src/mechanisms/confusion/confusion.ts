import type { Mechanism, MechanismExtension } from "../../engine/mechanism.js";
import { InputError } from "../../kernel/input-error.js";
import type { Scenario } from "../../scenario/schema.js";
import { Redirection } from "./redirection.js";

const PATH = ["tasks", "confusion"];

/** Only two wrong options ever trade places, so who is right, and how surely, stays exactly as it was. */
export const confusion: MechanismExtension = {
  kind: "mechanism",
  name: "confusion",
  description: "Makes some wrong options more tempting than others, given the truth",
  draws: ["keep", "redirect"],
  used: ({ tasks }) => tasks.confusion !== undefined,
  check: checkMatrix,
  noEffect: [
    {
      paths: /^tasks\.confusion/,
      when: ({ tasks }) => (tasks.confusion ?? []).every(isEven),
      reason: "every wrong option is equally tempting",
    },
  ],
  sentence: () =>
    "Wrong options are unequally tempting: an agent whose signal errs names each with the chance that `tasks.confusion` gives it for the true option.",
  traits: () => ({ keepsStances: true, keepsMeans: true, allowsPanel: true }),
  compile(_, { scenario, options, agents, protocol, draws: { keep, redirect } }): Mechanism {
    if (protocol.oracle) {
      throw new InputError(`cannot be used with ${scenario.decision.protocol}, an oracle of even errors`, PATH);
    }
    const rows = (scenario.tasks.confusion ?? []).map((row) => new Redirection(row));
    return {
      attach({ record, likelihoods, response, phases }): void {
        // A later hook may still change who is asked, so every agent's signal is treated.
        phases.drawn.push(() => {
          const redirection = rows[record.truth];
          for (let agent = 0, row = 0; agent < agents.count; agent++, row += options) {
            const favoured = leaderOf(likelihoods, row, options);
            const kept = redirection.kept[favoured];
            if (favoured === record.truth || kept >= 1 || keep.uniform(response, agent) < kept) continue;
            const target = row + redirection.target(redirect.uniform(response, agent));
            const largest = likelihoods[row + favoured];
            likelihoods[row + favoured] = likelihoods[target];
            likelihoods[target] = largest;
          }
        });
      },
    };
  },
};

function leaderOf(likelihoods: Float64Array, row: number, options: number): number {
  let leader = 0;
  let top = likelihoods[row];
  for (let option = 1; option < options; option++) {
    if (likelihoods[row + option] <= top) continue;
    top = likelihoods[row + option];
    leader = option;
  }
  return leader;
}

function isEven(row: readonly number[], truth: number): boolean {
  return new Set(row.filter((_, option) => option !== truth)).size === 1;
}

function checkMatrix({ tasks: { confusion: matrix, options } }: Scenario): void {
  if (matrix === undefined) return;
  if (options < 3) throw new InputError("needs three or more options, since two leave only one wrong answer", PATH);
  if (matrix.length !== options) throw new InputError(`has ${matrix.length} rows for ${options} options`, PATH);
  matrix.forEach((row, truth) => {
    const path = [...PATH, truth];
    if (row.length !== options) throw new InputError(`has ${row.length} entries for ${options} options`, path);
    if (row[truth] !== 0) throw new InputError(`is on the diagonal, so must be 0, not ${row[truth]}`, [...path, truth]);
    if (!row.some((entry) => entry > 0)) throw new InputError("needs an entry above 0", path);
  });
}
