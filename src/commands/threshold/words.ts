import { listed } from "../../report/format.js";
import { type Labels, valueWords } from "../../report/labels.js";
import type { ThresholdRow } from "./threshold.js";

/** What is to cross the value, to follow "the". */
export function subjectOf(row: ThresholdRow, labels: Labels): string {
  const { metric, stage, round, agent, against } = row;
  const marks = Object.entries({ stage, round, agent, ...row.labels }).filter(([, mark]) => mark !== null);
  const which = marks.map(([name, mark]) => `${name} ${valueWords(mark)}`);
  const name = metric === "halfLife" ? halfLife(labels) : labels.metric(metric);
  return `${against ? "difference in " : ""}${name}${which.length > 0 ? ` (${listed(which)})` : ""}`;
}

/** What the search reads at each place. A half-life is sought through the distance of selectivity from its half. */
export function measuredOf(row: ThresholdRow, labels: Labels): string {
  return row.metric === "halfLife"
    ? `selectivity in round ${row.value}, less half its first value`
    : subjectOf(row, labels);
}

function halfLife(labels: Labels): string {
  labels.metric("selectivity");
  const description = "The first round at which selectivity has fallen to half of its value in round 0";
  return labels.define({ title: "half-life", description });
}
