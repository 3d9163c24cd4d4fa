import type { Content } from "../../report/document.js";
import { grouped, withInterval } from "../../report/format.js";
import { code, text } from "../../report/markdown.js";
import type { HypothesisSettings } from "../../scenario/power-schema.js";
import { hypothesesOf } from "../power/experiment.js";
import type { PowerLists } from "../power/rows.js";
import { labelOf, readsTwins } from "./estimand-text.js";
import { bullets, cellTable, sentences, settings } from "./markup.js";
import { forecastsFromPilot, type Planned } from "./planned.js";

/** The hypotheses of all cells, in the order of the rows that `power` gives for them. */
function hypothesesInOrder(studies: readonly Planned[]): { label: string; given: HypothesisSettings }[] {
  return studies.flatMap(({ power }) => hypothesesOf(power).map(({ given }, k) => ({ label: labelOf(k), given })));
}

/** Each hypothesis's smallest effect of interest, or what the size rests on in its place. */
export function smallestEffectText(study: Planned): Content {
  const instead = forecastsFromPilot(study)
    ? "the effect that the pilot forecasts, which is uncertain and may be larger or smaller than one that matters"
    : "the effect that the model's values give, which is an assumption";
  return bullets(
    hypothesesOf(study.power).map(({ given: { effect } }, k) => {
      const { rule, margin } = study.experiment.hypotheses[k];
      const marginIs = rule !== "difference" && `The smallest effect of interest is its margin, ${margin}.`;
      const said =
        effect === undefined
          ? [marginIs || "No smallest effect of interest was declared.", `The calculation rests on ${instead}.`]
          : marginIs
            ? [marginIs, `The study is sized for a declared effect of **${effect}**.`]
            : [`The smallest effect of interest is declared to be **${effect}**, and the study is sized for it.`];
      return sentences(`**${labelOf(k)}.**`, ...said);
    }),
  );
}

export function effectText(studies: readonly Planned[], { effect, arms }: PowerLists): Content {
  const hypotheses = hypothesesInOrder(studies);
  const atDeclared = hypotheses[0].given.effect === undefined ? "" : " under the declared effect";
  const header = [
    "declared effect",
    "pilot's forecast (95% interval)",
    "value in the model (95% Monte Carlo interval)",
  ];
  return [
    cellTable(["hypothesis", ...header], effect, (row, k) => {
      const { label, given } = hypotheses[k];
      const own = given.effect === undefined ? withInterval(row.estimate, row.lower, row.upper, 4) : "";
      const forecast =
        row.pilotEstimate === undefined ? own : withInterval(row.pilotEstimate, row.pilotLower, row.pilotUpper, 4);
      return [label, `${given.effect ?? ""}`, ...(row.simulationSe === undefined ? ["", own] : [forecast, ""])];
    }),
    studies.length === 1 &&
      arms.length > 1 &&
      !readsTwins(effect[0].test) && {
        header: ["arm", `mean ${code(effect[0].outcome)}${atDeclared}`, "weight in H1"],
        rows: arms.map(({ arm, mean, weight }) => [text(arm), grouped(mean, 4), `${Number(weight.toFixed(3))}`]),
      },
  ];
}

export function errorText(studies: readonly Planned[], { nullWorld, effect }: PowerLists): Content {
  const hypotheses = hypothesesInOrder(studies);
  return [
    "Each false-positive rate is measured in a null world, where that hypothesis's estimand is at 0 or at its margin.",
    cellTable(
      ["hypothesis", "size", "its own power", "false positives (95% interval)", "null world"],
      nullWorld,
      (row, k) => {
        const { label, given } = hypotheses[k];
        const world = {
          declared: settings(given.null ?? {}),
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
