import type { Hypothesis } from "../../experiment/studies.js";
import type { Registry } from "../../kernel/registry.js";
import type { Content } from "../../report/document.js";
import { listed } from "../../report/format.js";
import { code } from "../../report/markdown.js";
import { analyzeCommand, holmCommand } from "./analyze-command.js";
import { claimOf, labelOf } from "./estimand-text.js";
import { bullets, sentences, settings, toFillIn } from "./markup.js";
import type { Planned } from "./planned.js";

const TESTS = new Map([
  ["mcnemar", "McNemar's exact test"],
  ["proportions", "the pooled z test of two proportions, without continuity correction"],
  [
    "t",
    "a t test of the contrast, paired where arms meet the same tasks and by Welch and Satterthwaite where they do not",
  ],
  ["paired-t", "the paired t test"],
  ["welch-t", "Welch's t test"],
  ["logistic", "logistic regression on the arms, by Wald's test"],
  ["logistic-robust", "logistic regression on the arms, with errors clustered by task"],
  ["cluster-robust", "linear regression on the arms, with errors clustered by task"],
  ["mixed", "a logistic mixed model with a random intercept per task"],
  ["twins-robust", "the mean difference within twin pairs, with errors clustered both by task and by library pair"],
  ["twins-mixed", "a logistic mixed model with crossed random intercepts for task and library pair"],
]);

function levelOf({ rule, direction, margin }: Hypothesis, alpha: number): string {
  if (rule === "equivalence") return `The equivalence margin is ±${margin}: two one-sided tests, each at α = ${alpha}.`;
  const side = direction === "greater" ? "above" : "below";
  return sentences(
    rule === "minimum-effect"
      ? `The margin, the smallest effect of interest, is ${margin}; the test against it is two-sided at α = ${alpha}.`
      : `There is no margin: the test is against 0, two-sided at α = ${alpha}.`,
    direction !== "either" && `Only an effect ${side} 0 counts, so the nominal false-positive rate is ${alpha / 2}.`,
  );
}

/** Each hypothesis's test, and the command that runs it. */
export function analysisText(study: Planned, registry: Registry): Content {
  return study.experiment.hypotheses.map(({ test, rule, testParams }, k) => {
    const method = TESTS.get(test === rule ? "t" : test) ?? `the test ${code(test)}`;
    const params = settings(testParams);
    const tested = `**${labelOf(k)}** is tested by ${method}${params && ` (${params})`}.`;
    const command = analyzeCommand(study, k, registry);
    return command
      ? [`${tested} Its p-value is that of the term ${code(command.term)} in:`, { language: "sh", code: command.line }]
      : `${tested} \`analyze\` cannot run this test, since it comes from a module. ${toFillIn("the code that will run it")}`;
  });
}

function holmText(study: Planned, registry: Registry): Content {
  const line = holmCommand(study, registry);
  const adjusted = "The p-values are adjusted by Holm's method before they are held against α.";
  if (line) return [`${adjusted} This command gives them all:`, { language: "sh", code: line }];
  return sentences(
    adjusted,
    "No one `analyze` command runs all these tests, so this is done on their output:",
    `multiply the smallest p-value by ${study.experiment.hypotheses.length}, the next by one less, and so on, and raise each to the largest before it.`,
  );
}

export function criteriaText(study: Planned, registry: Registry): Content {
  const { hypotheses, alpha, holm } = study.experiment;
  const shown = hypotheses.map((hypothesis, k) => `the estimand of ${labelOf(k)} ${claimOf(hypothesis)}`);
  return [
    bullets(hypotheses.map((hypothesis, k) => `**${labelOf(k)}.** ${levelOf(hypothesis, alpha)}`)),
    sentences(
      `A test succeeds if its p-value is at most ${alpha}.`,
      hypotheses.some(({ rule, direction }) => rule !== "difference" || direction !== "either") &&
        "The p-value that `analyze` prints already allows for the margin and the direction.",
      "A test that cannot be computed counts as not significant.",
    ),
    hypotheses.length > 1 &&
      (holm ? holmText(study, registry) : "All hypotheses must succeed, so no correction for multiplicity is needed."),
    sentences(
      `The claim is supported if ${hypotheses.length > 1 ? "the tests all show" : "the test shows"} that ${listed(shown)}.`,
      "Otherwise it is not supported, which does not show that it is false.",
    ),
  ];
}
