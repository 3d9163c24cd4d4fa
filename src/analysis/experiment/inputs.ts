import type { Layout } from "../../records/layout.js";
import { STAGES } from "../../records/task-record.js";
import { accuracy } from "../measures/accuracy.js";
import { curvesMeasure } from "../measures/curves.js";
import { dynamics } from "../measures/dynamics/dynamics.js";
import { errors } from "../measures/errors.js";
import { evidenceMeasure } from "../measures/evidence.js";
import { fidelity } from "../measures/fidelity/fidelity.js";
import type { MeasureExtension } from "../measures/measure.js";
import { transmission } from "../measures/transmission.js";
import { vetoes } from "../measures/vetoes.js";
import type { Where } from "../theory/observations.js";
import { WORDING_COLUMNS } from "./columns.js";
import { STEP, together } from "./further-arms.js";

/** What one metric is computed from. `export` writes just this, and a log that lacks any of it gives no value. */
export interface Inputs {
  readonly measure: MeasureExtension;
  /** As `table.column`, where the table may also be `design` or `agents`. */
  readonly columns: readonly string[];
  /** By intervention: the columns that are read of its trials. */
  readonly further: Readonly<Record<string, readonly string[]>>;
  /** It compares rounds, and so reads all of them. */
  readonly everyRound?: boolean;
}

type Reads = Pick<Inputs, "columns"> & Partial<Pick<Inputs, "further" | "everyRound">>;
type Entry = readonly [
  MeasureExtension,
  metrics: string,
  Reads | ((where: Where, layout: Layout) => Reads | undefined),
];

const of = (table: string, names: string): string[] => names.split(" ").map((name) => `${table}.${name}`);
const just = (...columns: (string | readonly string[])[]): Reads => ({ columns: columns.flat() });

const ROSTER = "agents.agent";
const OPTIONS = "design.options";
const LOSS = "trials.loss";
const FIRST = [ROSTER, "trials.truth", "answers.first"];
const KINDS = of("claims", "voiced unique sound");
/** Claims are counted net of chance, which takes the option that a false one names. `excludes` lets `sound` be checked. */
const NET = [...KINDS, OPTIONS, ...of("claims", "option excludes"), "trials.truth"];
const PASSES = [...KINDS, "claims.passed", "design.gates"];

/** A metric of the loss in the task as run and under some interventions. */
function losses(columns: readonly string[], interventions: readonly string[]): Reads {
  return { columns: [...columns, LOSS], further: Object.fromEntries(interventions.map((name) => [name, [LOSS]])) };
}

/** The two arms of V*, which are decided by a comparator that reads claims. */
function valueArms({ readsClaims }: Layout, also?: string): string[] {
  const comparator = !readsClaims && STEP.comparator;
  return [together(STEP.masked, comparator, also), together(STEP.masked, STEP.delivered, comparator, also)];
}

const VALUED = [...KINDS, "design.readsClaims"];
const LAST = STAGES[STAGES.length - 1];

function repairIn(label: string): string {
  const steps = { "edge from ": STEP.edge, "proposals for ": STEP.propose, "veto for ": STEP.veto };
  return Object.entries(steps).find(([start]) => label.startsWith(start))?.[1] ?? label;
}

function revival(layout: Layout, gap: boolean, recovered: boolean): string[] {
  const masked = [together(STEP.masked, STEP.noRevival), ...valueArms(layout, STEP.noRevival)];
  return [STEP.noRevival, ...(gap ? masked : []), ...(recovered ? [STEP.ownRevival] : [])];
}

const ENTRIES: readonly Entry[] = [
  [accuracy, "accuracy", just(of("trials", "truth answer"))],
  [accuracy, "loss", just(LOSS)],
  [accuracy, "cost", just("trials.cost")],
  [accuracy, "timeToDecide", just("trials.time")],
  [accuracy, "brier calibrationError", just(OPTIONS, of("trials", "truth answer p"))],
  [accuracy, "memberAccuracy", just(OPTIONS, FIRST)],
  [accuracy, "finalMemberAccuracy", just(ROSTER, "trials.truth", "answers.final")],
  [accuracy, "consensus", just(ROSTER, "answers.final")],
  [errors, "errorCorrelation effectiveAgents sameWrong disagreement doubleFault yuleQ", just(FIRST)],
  [errors, "memberBrier ensembleBrier ambiguity", just(OPTIONS, FIRST, "answers.p")],
  [errors, "residualDiversity residualDiversityPlugIn", just(FIRST, of("trials", "topic difficulty"))],
  [transmission, "soundTransmission falseTransmission selectivity soundPassRate falsePassRate", just(PASSES)],
  [transmission, "claimRelevance", just(NET)],
  [transmission, "uniqueRead sharedRead", just(KINDS, "claims.read")],
  [transmission, "sharedReviewed", just(KINDS, "claims.passed")],
  [transmission, "minorityUpheld", just(KINDS, FIRST, "trials.answer")],
  [
    transmission,
    "survival",
    // A vote keeps a claim only if its answer does not go against it.
    (_, { readsClaims }) =>
      just(VALUED, "claims.read", readsClaims ? [] : ["trials.answer", ...of("claims", "option excludes")]),
  ],
  [
    evidenceMeasure,
    "evidenceGain logLossGain brierGain",
    just(ROSTER, OPTIONS, "trials.truth", of("claims", "origin option unique")),
  ],
  [evidenceMeasure, "lineageDuplication sourceOverlap", just(ROSTER, "claims.origin")],
  [evidenceMeasure, "surfaceDiversity", just(of("claims", `voiced ${WORDING_COLUMNS.join(" ")}`))],
  [evidenceMeasure, "maskingEffect", losses([ROSTER, "claims.claim"], [STEP.blankPack])],
  [
    evidenceMeasure,
    "soundDivergence falseDivergence",
    { columns: [ROSTER, ...NET, "claims.origin"], further: { [STEP.sharedPack]: of("claims", "origin voiced") } },
  ],
  [fidelity, "efficacy", losses(KINDS, [STEP.masked])],
  [fidelity, "realisableValue", (_, layout) => losses(VALUED, valueArms(layout))],
  [
    fidelity,
    "fidelityGap fidelity taskwiseGap interactionGain",
    (_, layout) => losses(VALUED, [STEP.masked, ...valueArms(layout)]),
  ],
  [fidelity, "gateLoss", ({ stage = LAST }) => losses(PASSES, [STEP.opened(stage)])],
  [
    fidelity,
    "stageLoss",
    ({ stage = LAST }) => {
      const at = STAGES.indexOf(stage);
      return losses(PASSES, STAGES.slice(Math.max(0, at - 1), at + 1).map(STEP.restored));
    },
  ],
  [
    fidelity,
    "channelDiscount",
    ({ labels }, { channels }) => {
      const relabelled = STEP.relabelled(String(labels?.channel ?? channels.at(-1)));
      return losses(KINDS, [STEP.masked, relabelled, together(STEP.masked, relabelled)]);
    },
  ],
  [
    fidelity,
    "channelAdoption",
    ({ labels }, { channels }) => ({
      columns: [...KINDS, "claims.read"],
      further: { [STEP.relabelled(String(labels?.channel ?? channels.at(-1)))]: of("claims", "voiced read") },
    }),
  ],
  [
    fidelity,
    "repairGain",
    ({ labels }) => labels && losses(["design.gates", "claims.claim"], [repairIn(String(labels.repair))]),
  ],
  [fidelity, "sourced", just(of("trials", "claims sourced"))],
  [fidelity, "attributed", just(of("trials", "edits attributed"))],
  [fidelity, "reasoned", just(of("trials", "exclusions reasoned"))],
  [fidelity, "appealable", just(of("trials", "exclusions appealable"))],
  [
    curvesMeasure,
    "adjustedSelectivity",
    ({ labels }) => (labels?.adjustedFor === "author and entry" ? just(PASSES, "claims.entry") : undefined),
  ],
  [dynamics, "regeneration", just(KINDS)],
  [dynamics, "selectivityKept", { columns: PASSES, everyRound: true }],
  [dynamics, "detectability", just("sentinels.recognised")],
  [
    dynamics,
    "sentinelSoundTransmission sentinelFalseTransmission sentinelSelectivity",
    just("design.gates", of("sentinels", "soundPassed falsePassed")),
  ],
  [dynamics, "gapBeforeRevival", (_, layout) => losses(VALUED, revival(layout, true, false))],
  [dynamics, "recoverableGap", (_, layout) => losses(KINDS, revival(layout, false, true))],
  [dynamics, "irrecoverableGap", (_, layout) => losses(VALUED, revival(layout, true, true))],
  [
    dynamics,
    "netReversibility",
    (_, layout) => losses([...VALUED, "trials.recoveryCost"], revival(layout, true, true)),
  ],
  [dynamics, "revivalGain", losses([], [STEP.noRevival])],
  [dynamics, "recoveryCost", just(KINDS, "trials.recoveryCost")],
  [vetoes, "vetoes", just("trials.vetoes")],
  [vetoes, "upheldVetoes", just(of("trials", "vetoes upheld"))],
  [vetoes, "mistakenVetoes", just(of("trials", "vetoes mistaken"))],
];

const BY_METRIC = new Map(ENTRIES.flatMap((entry) => entry[1].split(" ").map((metric) => [metric, entry])));

/** Every metric that logs can give. Tests hold the manual and the round trip through `export` to this list. */
export const LOGGED_METRICS: readonly string[] = [...BY_METRIC.keys()];

/** Undefined for a metric that reads more of a record than an experiment's logs have columns for. */
export function inputsOf(metric: string, where: Where, layout: Layout): Inputs | undefined {
  const [measure, , entry] = BY_METRIC.get(metric) ?? [];
  const reads = typeof entry === "function" ? entry(where, layout) : entry;
  return measure && reads && { measure, further: {}, ...reads };
}

export function notLoggable(metric: string): string {
  return `an experiment's logs have no columns for ${metric}`;
}
