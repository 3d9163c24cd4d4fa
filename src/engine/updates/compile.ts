import { under } from "../../kernel/input-error.js";
import type { Registry } from "../../kernel/registry.js";
import { anyOtherUpdate, DEFAULT_UPDATE } from "../../scenario/conditions.js";
import type { Member } from "../../scenario/members.js";
import { accuracyIn } from "../../scenario/members.js";
import type { Scenario } from "../../scenario/schema.js";
import { bayesian } from "./bayesian.js";
import { choice, voter } from "./choice.js";
import type { UpdateExtension, UpdateRule } from "./rule.js";

/** The rules that read no `probabilities`, their own or a speaker's. Any other may, so leaving one out only costs time. */
const WITHOUT_PROBABILITIES: readonly string[] = [DEFAULT_UPDATE, bayesian.name, choice.name, voter.name];

export interface Updates {
  /** Per agent. */
  readonly rules: readonly UpdateRule[];
  /** Whether some rule may read `probabilities`, which take a softmax each. Otherwise they are NaN. */
  readonly readsProbabilities: boolean;
  /** Per domain: the accuracy that the scenario gives each agent. */
  readonly accuracies: readonly Float64Array[];
}

/** Nothing, where every agent follows the default rule. */
export function compileUpdates(
  scenario: Scenario,
  members: readonly Member[],
  registry: Registry,
): Updates | undefined {
  if (!anyOtherUpdate(scenario)) return undefined;
  const { tasks, discussion } = scenario;
  const context = { agents: members.map(({ name }) => name), options: tasks.options, turns: discussion.turns };
  const ofGroup = scenario.agents.map(({ update = { rule: DEFAULT_UPDATE } }, group) =>
    under(["agents", group, "update"], () =>
      registry.get<UpdateExtension>("update", update.rule).compile(update, context),
    ),
  );
  return {
    rules: members.map(({ group }) => ofGroup[group]),
    readsProbabilities: members.some(({ update }) => !WITHOUT_PROBABILITIES.includes(update?.rule ?? DEFAULT_UPDATE)),
    accuracies: Object.keys(tasks.domains).map((domain) =>
      Float64Array.from(members, ({ accuracy }) => accuracyIn(accuracy, domain)),
    ),
  };
}
