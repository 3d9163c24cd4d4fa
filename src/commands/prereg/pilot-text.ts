import { isDeepStrictEqual } from "node:util";
import { isPaired } from "../../analysis/inference/tests/test.js";
import { groupBy } from "../../kernel/groups.js";
import type { Content } from "../../report/document.js";
import { counted, listed } from "../../report/format.js";
import { code, text } from "../../report/markdown.js";
import { evidenceOf } from "../../scenario/members.js";
import type { Scenario } from "../../scenario/schema.js";
import { hypothesesOf } from "../power/experiment.js";
import type { ArmRow } from "../power/rows.js";
import { loneAgent } from "./arms-text.js";
import { labelOf } from "./estimand-text.js";
import { bullets, sentences, toFillIn } from "./markup.js";
import type { Pilot } from "./pilot.js";
import { forecastsFromPilot, type Planned } from "./planned.js";

const SOURCES: Record<ArmRow["source"], string> = {
  log: "computed from the pilot's own answers",
  "corrected model": "simulated, and corrected by the model's miss on the nearest arm that the pilot shows",
  model: "simulated by the model alone",
};

const summaryOf = ({ summary }: NonNullable<Pilot["fit"]>): string => text(summary).replace(/(?<![.!?])$/, ".");

export function fitWarning(pilot?: Pilot): Content {
  return (
    pilot?.fit?.verdict === "poor" &&
    `**Warning: the model behind this plan fits the pilot poorly.** ${summaryOf(pilot.fit)}`
  );
}

export function existingText(pilot?: Pilot): string {
  return sentences(
    pilot && "A pilot exists, and was used only to plan the study.",
    toFillIn("whether any of the study's own data have been collected or seen"),
  );
}

export function pilotText(pilot?: Pilot): string {
  if (!pilot) return "No value was fitted to a pilot. Every value behind this plan is declared, or a default.";
  const { log, fit } = pilot;
  return sentences(
    log &&
      `The pilot has ${counted(log.agents, "agent")} on ${counted(log.items, "item")} (${listed(log.files.map(code))}).`,
    fit && fit.verdict !== "poor" && summaryOf(fit),
  );
}

/** What the pilot decided in this study, and what it did not. */
export function provenanceText(study: Planned, pilot: Pilot): Content {
  const { power, experiment, results } = study;
  const hypotheses = hypothesesOf(power).map(({ given }, k) => ({
    label: labelOf(k),
    declared: given.effect !== undefined,
  }));
  const [declared, forecast] = [true, false].map((side) =>
    listed(hypotheses.flatMap((own) => (own.declared === side ? own.label : []))),
  );
  const chosen = pilot.best !== undefined && experiment.arms.some((_, arm) => loneAgent(study, arm) === pilot.best);
  const informs = forecastsFromPilot(study);
  const fromPilot = [
    pilot.keys.length > 0 && `the values marked fitted (${listed(pilot.keys.map(code))})`,
    chosen && `the choice of ${code(pilot.best)} as the agent who answers alone`,
    study.cell.scenario.calibration?.chosen &&
      "the design under test, which `choose` picked from many; its forecast allows for the luck of that",
    informs &&
      declared &&
      `the control's level${isPaired(experiment.hypotheses[0].design) ? ", and how often the arms disagree" : ""}`,
    informs && forecast && `the forecast effect of ${forecast}, on which the calculation rests`,
  ].filter(Boolean);
  const sources = groupBy(results.arms, ({ source }) => source).map(
    (same) =>
      `${same.length === results.arms.length ? "every arm" : listed(same.map(({ arm }) => code(arm)))}: ${SOURCES[same[0].source]}`,
  );
  const set = [
    "the settings under Manipulated variables, the outcomes, the tests, α and the target power",
    declared && `the smallest effect of interest for ${declared}`,
    "every value marked declared or default",
  ].filter(Boolean);
  return bullets([
    `**From the pilot:** ${fromPilot.join("; ") || "no value that is still in use"}.`,
    `**Declared, not estimated:** ${set.join("; ")}.`,
    sources.length > 0 && `**Forecasts.** For ${sources.join(". For ")}.`,
  ]);
}

/** What the fit assumed, and what it could not do. */
export function fitNotes(scenario: Scenario, pilot?: Pilot): Content {
  if (!pilot?.keys.length) return undefined;
  const { notes = [], packs } = scenario.calibration ?? {};
  const changed =
    packs &&
    scenario.agents.some((group) => {
      const { overlap: _, shared: _shared, misleading, ...pack } = evidenceOf(scenario, group);
      return Boolean(misleading) || !packs.some((solved) => isDeepStrictEqual(solved, pack));
    });
  const lifted = !packs && scenario.agents.some((group) => evidenceOf(scenario, group).readings > 0);
  return bullets([
    ...notes.map(text),
    changed && "The readings were changed after the fit, so the agents no longer have the pilot's accuracy.",
    lifted && "The fitted signals alone have the pilot's accuracy, and readings lift the agents above it.",
  ]);
}
