import { calibrate } from "dissensus";
import seedrandom from "seedrandom";
import { credit, mean } from "../../scripts/pilots/real.js";
import { save } from "../analysis/logs/pilot-log.js";

export const fitted = async (content, options = {}) =>
  (await calibrate(save(content), { workers: 1, ...options })).toJSON();

/**
 * Items that the model cannot produce: a and b answer as one, c is right just where they are wrong, and d and e guess.
 * Law is easier than maths.
 */
export function blocItems(count, seed = "blocs") {
  const uniform = seedrandom.alea(seed);
  return Array.from({ length: count }, (_, item) => {
    const domain = item % 3 ? "maths" : "law";
    const truth = Math.floor(4 * uniform());
    const answer = (right) => "ABCD"[right ? truth : (truth + 1 + Math.floor(3 * uniform())) % 4];
    const knows = uniform() < (domain === "law" ? 0.85 : 0.55);
    const bloc = answer(knows);
    const said = {
      a: bloc,
      b: bloc,
      c: answer(!knows || uniform() < 0.2),
      d: answer(uniform() < 0.45),
      e: answer(uniform() < 0.35),
    };
    return { truth: "ABCD"[truth], domain, said };
  });
}

export function csvOf(items) {
  const rows = items.flatMap(({ truth, domain, said, passage }, item) =>
    Object.entries(said).map(([agent, answer]) => [item, agent, answer, truth, domain, passage ?? item].join()),
  );
  return ["item,agent,answer,truth,domain,passage", ...rows].join("\n");
}

/** The accuracy of the vote of these agents, or of all who were asked, counted straight from the items. */
export const voteOf = (items, agents) =>
  mean(items.map(({ truth, said }) => credit(agents?.map((agent) => said[agent]) ?? Object.values(said), truth)));

export function subsets(list, size) {
  if (size === 0) return [[]];
  return list.flatMap((first, k) => subsets(list.slice(k + 1), size - 1).map((rest) => [first, ...rest]));
}
