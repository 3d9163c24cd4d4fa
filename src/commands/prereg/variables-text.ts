import type { OutcomeChoice } from "../../experiment/outcome-choice.js";
import type { Registry } from "../../kernel/registry.js";
import type { Content } from "../../report/document.js";
import { listed } from "../../report/format.js";
import { code, text } from "../../report/markdown.js";
import { outcomeName } from "../power/experiment.js";
import { readsTwins } from "./estimand-text.js";
import { sentences, settings } from "./markup.js";
import type { Planned } from "./planned.js";
import { RESULTS_FILE, resultsTable, TWINS_FILE } from "./results-table.js";

const HEADER = ["column", "holds"];

const TWINS: Content = [
  `The twins' verdicts go in ${code(TWINS_FILE)}, with one row for each twin on each task:`,
  {
    header: HEADER,
    rows: [
      ["`task`", "The task's id"],
      ["`pair`", "The id of its pair in the library"],
      ["`sound`", "1 for the true twin, and 0 for the false one"],
      ["`passed`", "1 if it passed the last gate, and 0 if not"],
    ],
  },
];

function outcomeInWords(choice: OutcomeChoice, { power, cell }: Planned, registry: Registry): string {
  if (!("name" in choice)) {
    const labels = settings(choice.labels ?? {});
    return `The metric ${code(outcomeName(choice))}${labels && ` (${labels})`}, computed on that ${power.unit.slice(0, -1)} alone`;
  }
  if (choice.name === "accuracy") return "1 if the arm's answer is right, and 0 if not";
  if (choice.name === "loss") return `The ${code(cell.arms[0].tasks.loss)} loss of the arm's decision`;
  const { description } = registry.all("outcome").filter(({ name }) => name === choice.name)[0];
  return description ? text(description) : `The outcome ${code(choice.name)}`;
}

/** The layout of the files that the planned commands read. */
export function measuredText(study: Planned, registry: Registry): Content {
  const { factors, power, experiment } = study;
  const table = resultsTable(study);
  const unit = power.unit.slice(0, -1);
  const factorRows = table.factors.map(({ name, levels }, k) => {
    const labels = levels.map((level, at) => {
      const original = factors[k].levels[at].name;
      return sentences(code(level.name), original !== level.name && `(for ${code(original)})`);
    });
    return [
      code(name),
      `${power.factors ? `The level of ${text(factors[k].name)}` : "The arm"}: ${listed(labels, "or")}`,
    ];
  });
  return [
    table.outcomes.length > 0 && [
      `The results go in ${code(RESULTS_FILE)}, with one row for each ${unit} in each arm:`,
      {
        header: HEADER,
        rows: [
          [code(table.unit), `The ${unit}'s id, which is the same in two arms only if they share that ${unit}`],
          ...factorRows,
          ...table.outcomes.map(({ column, choice }) => [code(column), outcomeInWords(choice, study, registry)]),
        ],
      },
    ],
    experiment.hypotheses.some(({ test }) => readsTwins(test)) && TWINS,
  ];
}
