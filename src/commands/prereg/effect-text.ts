import type { Content } from "../../report/document.js";
import { grouped, withInterval } from "../../report/format.js";
import { code, text } from "../../report/markdown.js";
import { hypothesesOf } from "../power/experiment.js";
import type { PowerLists } from "../power/rows.js";
import { labelOf, readsTwins } from "./estimand-text.js";
import { cellTable, settings } from "./markup.js";
import type { Planned } from "./planned.js";

/** The hypotheses of all cells, in the order of the rows that `power` gives for them. */
function hypothesesInOrder(studies: readonly Planned[]): { label: string; declared?: Record<string, unknown> }[] {
  return studies.flatMap(({ power }) =>
    hypothesesOf(power).map(({ given }, k) => ({ label: labelOf(k), declared: given.null })),
  );
}

export function effectText(studies: readonly Planned[], { effect, arms }: PowerLists): Content {
  const labels = hypothesesInOrder(studies);
  return [
    "Their values in the model, with 95% Monte Carlo intervals:",
    cellTable(["hypothesis", "true value"], effect, (row, k) => [
      labels[k].label,
      withInterval(row.estimate, row.lower, row.upper, 4),
    ]),
    studies.length === 1 &&
      arms.length > 1 &&
      !readsTwins(effect[0].test) && {
        header: ["arm", `mean ${code(effect[0].outcome)}`, "weight in H1"],
        rows: arms.map(({ arm, mean, weight }) => [text(arm), grouped(mean, 4), `${Number(weight.toFixed(3))}`]),
      },
  ];
}

export function errorText(studies: readonly Planned[], { nullWorld, effect }: PowerLists): Content {
  const hypotheses = hypothesesInOrder(studies);
  return [
    "Each rate is measured in a null world, where that hypothesis's estimand is at 0 or at its margin.",
    cellTable(
      ["hypothesis", "size", "its own power", "false positives (95% interval)", "null world"],
      nullWorld,
      (row, k) => {
        const { label, declared } = hypotheses[k];
        const world = {
          declared: settings(declared ?? {}),
          automatic: "the tested factor has no effect",
          exchanged: "a coin decides on each row which level of the tested factor an arm gets",
          shifted: "the same outcomes, with the effect moved to 0 or to its margin",
          none: "",
        }[row.world];
        return [
          label,
          grouped(row.size, 0),
          grouped(effect[k].power),
          row.rate === null ? "not measured" : withInterval(row.rate, row.lower, row.upper),
          [world, row.reason && text(row.reason)].filter(Boolean).join("; "),
        ];
      },
    ),
  ];
}
