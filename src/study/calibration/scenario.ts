import { Document, isMap, visit } from "yaml";
import type { ScenarioInput } from "../../scenario/schema.js";
import type { Fit, World } from "./fit.js";

const COMMENTS = new Map([
  [
    "agents",
    " Best first, so that the protocol `single` is the best agent alone. Accuracy is the signal's, over the answers given.",
  ],
  ["correlation", " Latent, and so larger than the errorCorrelation of right and wrong answers."],
  [
    "calibration",
    " What was fitted, and its bootstrap draws. A value edited above counts as declared, and is no longer drawn.",
  ],
]);

export function fittedScenario(name: string, fit: Fit): ScenarioInput {
  return {
    name,
    description: "Is the majority vote of the panel more or less accurate than its best agent alone?",
    replicates: 100,
    tasks: { count: 1000, options: fit.options, difficultySd: fit.difficultySd },
    agents: fit.members.map(({ name, family, accuracy, abstain }) => ({
      name,
      ...(family && { family }),
      accuracy,
      abstain,
    })),
    correlation: fit.correlation,
    decision: { protocol: "majority" },
    power: {
      control: { "decision.protocol": "single" },
      treatment: { "decision.protocol": "majority" },
      outcome: "accuracy",
      shares: "items",
      test: "mcnemar",
    },
  };
}

/** A world's fitted values by their scenario paths. */
export function pathsOf({ members, correlation, difficultySd }: World, { fitsSpread }: Fit): Record<string, number> {
  const agents = members.flatMap(({ accuracy, abstain }, k) => [
    [`agents.${k}.accuracy`, accuracy],
    [`agents.${k}.abstain`, abstain],
  ]);
  return { correlation, ...(fitsSpread && { "tasks.difficultySd": difficultySd }), ...Object.fromEntries(agents) };
}

/** One agent a line, under the calibration's notes, which should travel with the file. */
export function scenarioYaml(scenario: ScenarioInput, notes: readonly string[]): string {
  const { name, description, tasks } = scenario;
  const document = new Document({ name, description, tasks, ...scenario });
  if (notes.length > 0) document.commentBefore = notes.map((note) => ` ${note}`).join("\n");
  visit(document, {
    Map(_, node, parents): void {
      node.flow = parents.length > 1 && !node.items.some(({ value }) => isMap(value));
    },
    Scalar(role, node, parents): void {
      const comment = role === "key" && parents.length === 3 ? COMMENTS.get(String(node.value)) : undefined;
      if (comment) Object.assign(node, { commentBefore: comment, spaceBefore: true });
      // Double quotes with JSON's escapes hold any name on one line.
      if (typeof node.value === "string" && /[^\w ./-]/.test(node.value)) node.type = "QUOTE_DOUBLE";
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
}
