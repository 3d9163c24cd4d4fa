import { Document, isMap, visit } from "yaml";
import type { ScenarioInput } from "../../scenario/schema.js";
import type { Fit } from "./fit.js";

const COMMENTS = new Map([
  ["agents", " Best first, so that the protocol `single` is the best agent alone. Accuracy is over the answers given."],
  ["correlation", " Latent, and so larger than the errorCorrelation of right and wrong answers."],
  ["power", " The vote against the best agent, on the same items."],
]);

export function fittedScenario(name: string, items: number, fit: Fit): ScenarioInput {
  return {
    name,
    description: `Fitted to the answers of ${fit.members.length} agents on ${items} items`,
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

/** One agent a line, under the calibration's notes, which should travel with the file. */
export function scenarioYaml(scenario: ScenarioInput, notes: readonly string[]): string {
  const document = new Document(scenario);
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
