import { stringify } from "yaml";
import type { Test } from "../../analysis/inference/tests/test.js";
import type { Registry } from "../../kernel/registry.js";
import type { Content, Document, Section } from "../../report/document.js";
import { listed } from "../../report/format.js";
import { code, text } from "../../report/markdown.js";
import type { Manifest } from "../../runner/manifest.js";
import { isNamingPath } from "../../scenario/key-terms.js";
import type { Scenario } from "../../scenario/schema.js";
import type { Setup } from "../../session/setup.js";
import type { PowerLists } from "../power/rows.js";
import { armsText, manipulatedText } from "./arms-text.js";
import { assumptionText } from "./assumption-text.js";
import type { AssumptionRow } from "./assumptions.js";
import { SAVED_AS } from "./command-line.js";
import { costText } from "./cost-text.js";
import { effectText, errorText, smallestEffectText } from "./effect-text.js";
import { estimandText, hypothesisText } from "./estimand-text.js";
import { bullets, literal, sentences, toFillIn } from "./markup.js";
import { modelText } from "./model-text.js";
import { type Pilot, pilotOf } from "./pilot.js";
import { existingText, fitNotes, fitWarning, pilotText, provenanceText } from "./pilot-text.js";
import { byCell, type Planned } from "./planned.js";
import { exclusionText, MATERIALS, randomizationText, samplingText, stoppingText } from "./sampling-text.js";
import { missingText, tiesText } from "./scoring-text.js";
import { assuranceText, cautionText, powerText, safeguardText, sizeText } from "./size-text.js";
import { analysisText, criteriaText } from "./test-text.js";
import { measuredText } from "./variables-text.js";

interface Contents {
  readonly studies: readonly Planned[];
  readonly lists: PowerLists;
  readonly assumptions: readonly AssumptionRow[];
  readonly command: string;
  readonly manifest: Manifest;
}

/** All that the sections are written from. */
interface Facts extends Contents, Pick<Setup, "source"> {
  readonly scenario: Scenario;
  readonly registry: Registry;
  readonly pilot: Pilot | undefined;
}

function section(heading: string, ...content: Content[]): Section {
  return { heading, content };
}

function studyInformation({ scenario: { name, description }, studies }: Facts): Section {
  return section(
    "Study Information",
    section("Title", text(name)),
    section(
      "Description",
      description?.trim() ? description.split(/\n\s*\n/).map(text) : toFillIn("what the study asks, and why"),
    ),
    section("Hypotheses", byCell(studies, hypothesisText)),
  );
}

function designPlan({ studies, pilot }: Facts): Section {
  const swept = Object.keys(studies[0].cell.values);
  const compares = studies.some(({ factors }) => factors.length > 0);
  return section(
    "Design Plan",
    section("Study type", compares ? "An experiment on AI agents." : "A study of AI agents under one condition."),
    section("Blinding", toFillIn("whether anyone, or any model, that scores an answer knows its arm")),
    section(
      "Study design",
      byCell(studies, (study) => armsText(study, pilot)),
      studies.length > 1 &&
        `The study is sized separately in ${studies.length} worlds, which differ in ${listed(swept.filter((path) => !isNamingPath(path)).map(code)) || "name only"}.`,
    ),
    section("Randomization", byCell(studies, randomizationText)),
  );
}

function samplingPlan({ studies, lists, pilot }: Facts): Section {
  return section(
    "Sampling Plan",
    section("Existing data", existingText(pilot)),
    section(
      "Explanation of existing data",
      pilotText(pilot),
      pilot && byCell(studies, (study) => provenanceText(study, pilot)),
    ),
    section(
      "Data collection procedures",
      byCell(studies, (study) => samplingText(study, pilot)),
      MATERIALS,
    ),
    section("Sample size", sizeText(studies, lists)),
    section(
      "Sample size rationale",
      byCell(studies, smallestEffectText),
      effectText(studies, lists),
      safeguardText(lists),
      powerText(studies, lists),
      section("Assurance", assuranceText(studies, lists)),
      section("Cost", costText(studies, lists)),
      section("Cautions", cautionText(lists)),
    ),
    section("Stopping rule", byCell(studies, stoppingText)),
  );
}

function variables({ studies, registry }: Facts): Section {
  const scaleOf = (test: string): string | undefined => registry.get<Test>("test", test).scale;
  return section(
    "Variables",
    section("Manipulated variables", byCell(studies, manipulatedText)),
    section(
      "Measured variables",
      byCell(studies, (study) => measuredText(study, registry)),
      byCell(studies, tiesText),
    ),
    section(
      "Indices",
      "Each hypothesis has one estimand:",
      byCell(studies, (study) => estimandText(study, scaleOf)),
    ),
  );
}

function analysisPlan({ studies, lists, registry, pilot }: Facts): Section {
  return section(
    "Analysis Plan",
    section(
      "Statistical models",
      byCell(studies, (study) => analysisText(study, registry)),
    ),
    section("Transformations", "None. Each outcome enters its test as it is recorded."),
    section(
      "Inference criteria",
      byCell(studies, (study) => criteriaText(study, registry)),
      section("False-positive rates", errorText(studies, lists)),
    ),
    section("Data exclusion", exclusionText(pilot)),
    section(
      "Missing data",
      byCell(studies, (study) => missingText(study, registry)),
    ),
    section("Exploratory analysis", "Any analysis that is not named above will be reported as exploratory."),
  );
}

/** What grows with the number of agents comes last. */
function other({ studies, lists, registry, scenario, pilot, source, manifest, command, assumptions }: Facts): Section {
  const isObject = source.origin === undefined;
  return section(
    "Other",
    section(
      "Data-generating model",
      sentences(
        lists.arms.every((arm) => arm.source === "model")
          ? "The sample size was found by simulating the study on synthetic agents."
          : "The sample size was found by simulating the study. What the pilot cannot show comes from synthetic agents.",
        "Synthetic agents are no evidence about real models: they show only what the study could detect if this model held.",
      ),
      modelText(studies, registry),
      section("Notes on the fit", fitNotes(scenario, pilot)),
    ),
    section(
      "Reproduction",
      isObject && `Save the scenario at the end of this text as ${code(SAVED_AS)}.`,
      `With dissensus ${manifest.version}, this command gives the same figures on any number of cores:`,
      { language: "sh", code: command },
      bullets([
        `Seed: ${literal(manifest.seed)}`,
        `SHA-256 of the resolved scenario: ${code(manifest.scenarioHash)}`,
        ...manifest.modules.map(({ name, hash }) => `SHA-256 of the module ${code(name)}: ${code(hash)}`),
      ]),
    ),
    section("Assumptions", assumptionText(assumptions)),
    isObject &&
      section("Scenario", {
        language: "yaml",
        code: stringify(source.input, { aliasDuplicateObjects: false }).replace(/\n$/, ""),
      }),
  );
}

/** The first two levels of headings are those of OSF's standard preregistration form, but for those under Other. */
export function preregDocument(setup: Setup, contents: Contents): Document {
  const { source, design, plans } = setup;
  const pilot = pilotOf(setup, contents.assumptions);
  const facts = { ...contents, source, pilot, scenario: design.resolved, registry: plans.registry };
  const content = section(
    `Preregistration: ${text(design.resolved.name)}`,
    fitWarning(pilot),
    "The headings are those of OSF's standard form. Before registering, the authors complete each passage marked *To fill in*.",
    [studyInformation, designPlan, samplingPlan, variables, analysisPlan, other].map((write) => write(facts)),
  );
  return { content, inlineMarkdown: true };
}
