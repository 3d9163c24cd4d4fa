import { z } from "zod";
import type { Registry } from "../kernel/registry.js";
import { calibration } from "./calibration-schema.js";
import { certify } from "./certify-schema.js";
import { CHECK } from "./check-schema.js";
import { DEFAULT_UPDATE } from "./conditions.js";
import { namedMechanisms, withDeclaredSections } from "./declared-keys.js";
import {
  amount,
  extensionKeys,
  flag,
  label,
  namesOf,
  openShare,
  positiveWhole,
  real,
  share,
  spread,
  whole,
} from "./fields.js";
import { LIMITS } from "./limits.js";
import { powerSchema } from "./power-schema.js";
import { contrast, precision, threshold } from "./run-schema.js";

// The schemas' types are inferred on purpose: `Scenario` is derived from them.

const count = positiveWhole.max(LIMITS.count);
const copyMode = z
  .enum(["graded", "all-or-none"])
  .default("graded")
  .describe("Whether each repeat counts `copyWeight`, or counts in full with that chance");

const tasks = z.strictObject({
  count: count.default(100).describe("Tasks in a round"),
  options: z.int().min(2).max(LIMITS.options).default(2).describe("Possible answers to a task"),
  difficultySd: z.number().min(0).max(3).default(0).describe("The spread of log difficulty"),
  correlationSd: spread.describe("The spread of the correlation's logit from task to task"),
  loss: z.enum(["zero-one", "brier", "log"]).default("zero-one").describe("How a decision is scored"),
  domains: z.record(label, amount).default({ general: 1 }).describe("The tasks' domains: names, or names with weights"),
  confusion: z
    .array(z.array(amount))
    .optional()
    .describe(
      "A row for each true option: how tempting each wrong option is, with 0 on the diagonal. Even if left out",
    ),
});

const ownEvidence = z.strictObject({
  readings: whole.max(LIMITS.readings).optional().describe("Slots in an agent's pack of evidence"),
  reliability: openShare.optional().describe("The chance that an origin is sound: at least chance, and below 1"),
  kind: z.enum(["supports", "excludes"]).optional().describe("Whether a reading speaks for an option or rules one out"),
  overlap: share.optional().describe("The chance that a slot holds the task's common origin"),
  shared: whole
    .max(LIMITS.readings)
    .optional()
    .describe("How many of the readings are common to all on every task; none if left out"),
  misleading: share
    .optional()
    .describe("The share of tasks on which every `shared` reading is false, and all name one option; 0 if left out"),
});

const evidence = ownEvidence.extend({
  readings: ownEvidence.shape.readings.default(0),
  reliability: ownEvidence.shape.reliability.default(0.7),
  kind: ownEvidence.shape.kind.default("supports"),
  overlap: ownEvidence.shape.overlap.default(0),
});

const agentGroup = z.strictObject({
  name: label.default("agent").describe("Members are called `name-1`, `name-2`, …, or just `name` if there is one"),
  count: whole.max(LIMITS.agents).default(1).describe("Members of the group; 0 drops it"),
  accuracy: z
    .union([openShare, z.record(label, openShare)])
    .default(0.7)
    .describe("The chance of a right answer from the signal alone, over answers given; or one per domain"),
  family: label.default("a").describe("Its family, for a correlation given as `within` and `between`"),
  abstain: share.default(0).describe("The chance of giving no answer on a task"),
  overconfidence: amount.gt(0).default(1).describe("Multiplies the log-odds that it states"),
  conformity: real.default(0).describe("The log-odds that it gives to a stance which all it hears share"),
  copyWeight: share.default(0).describe("What a repeat of an origin counts for"),
  copyMode,
  prestige: amount.default(1).describe("Its weight among the stances that others hear"),
  voice: share.default(1).describe("The chance of voicing each reading"),
  withdraw: share
    .default(0)
    .describe("The chance, after each revision, that it drops a claim which opposes the leading stances it has heard"),
  tool: share
    .default(0)
    .describe("The chance that its check exposes a false reading. Above 0, each reading costs a query"),
  propose: flag.describe("Whether it adds the sub-questions of its own claims to the agenda"),
  veto: flag.describe("Whether it may veto the provisional decision, once a task"),
  strategicVeto: share.default(0).describe("The chance that it vetoes even when it agrees"),
  evidence: ownEvidence.optional().describe("Replaces keys of `evidence` for this group alone"),
  workload: z
    .union([amount, z.record(label, amount)])
    .optional()
    .describe(
      "Its relative chance of a seat on the `panel`, 1 if left out; or one per domain, 0 for a domain left out",
    ),
  price: amount.optional().describe("What one call of a member costs; `costs.answer` if left out"),
});

function agentGroups(registry: Registry) {
  const update = z.strictObject({
    ...extensionKeys(registry, "update"),
    rule: namesOf(registry, "update").default(DEFAULT_UPDATE).describe("How its members form and change their minds"),
  });
  const about = "Its update rule: a rule's name, or a section. If left out, `additive`";
  return z.array(agentGroup.extend({ update: update.optional().describe(about) }));
}

const correlation = z.union([
  z.number().min(0, "must be at least 0; a negative correlation needs a matrix").max(1),
  z.strictObject({
    within: share.describe("Between agents of one family"),
    between: share.describe("Between agents of different families"),
  }),
  z.strictObject({
    measured: share.describe("The `errorCorrelation` of first answers, from which one latent correlation is solved"),
  }),
  z.array(z.array(z.number().min(-1).max(1))),
]);

const feature = z.strictObject({
  gap: real.default(1).describe("The feature's mean in sound claims; false ones start at 0"),
  cost: amount.default(1).describe("How dear it is to fake"),
});

const discussion = z.strictObject({
  turns: whole.max(LIMITS.turns).default(0).describe("Turns of messages"),
  latency: amount.default(0).describe("A message's mean delay"),
  loss: share.default(0).describe("The chance that a message is lost"),
  rule: z
    .enum(["restate", "reference"])
    .default("restate")
    .describe("Whether a claim is passed on by restating it, or by referring to its origin"),
  compliance: share.default(1).describe("The chance that a mention obeys the rule `reference`"),
  blind: z
    .boolean()
    .default(true)
    .describe("If false, first stances form in the order of entry, each hearing the earlier ones"),
  stances: z.boolean().default(true).describe("If false, messages hold claims alone"),
  shareFrom: positiveWhole.default(1).describe("The first turn whose messages hold stances"),
});

const channels = z
  .record(label, amount)
  .default({})
  .describe("For the measure `fidelity`: the prestige that an author has in each named channel");

const costs = z.strictObject({
  answer: amount
    .default(1)
    .describe(
      "One call: an agent's answer, at first or after a turn, or a judge's verdict. An agent's `price` replaces it",
    ),
  message: amount.default(0).describe("A message sent, arrived or not"),
  review: amount.default(1).describe("A review begun, or a referee's ruling"),
  query: amount.default(1).describe("One use of a tool"),
});

function gates(registry: Registry) {
  const gate = z.strictObject({
    ...extensionKeys(registry, "gate"),
    rule: namesOf(registry, "gate").default("linear").describe("How a claim is scored"),
    threshold: real.default(0).describe("The least score that passes"),
    capacity: whole.optional().describe("The most claims that pass in a task; unlimited if left out"),
  });
  const review = gate.extend({
    time: amount.default(0).describe("A review's mean duration"),
    reviewers: positiveWhole.optional().describe("Reviews that can run at once; unlimited if left out"),
  });
  const referee = gate
    .omit({ capacity: true })
    .extend({ time: amount.default(0).describe("A ruling's mean duration") });
  return z.strictObject({
    agenda: gate.optional().describe("Admits claims to the discussion"),
    review: review.optional().describe("Reviews admitted claims, at `costs.review` each"),
    aggregation: gate.optional().describe("Chooses the claims that reach the comparator"),
    referee: referee.optional().describe("Rules on the claim that a veto cites; if left out, all are upheld at once"),
  });
}

function decision(registry: Registry) {
  return z.strictObject({
    ...extensionKeys(registry, "protocol"),
    protocol: namesOf(registry, "protocol").default("majority").describe("The rule that decides"),
    copyWeight: share.default(0).describe("What a repeat of an origin counts for with the comparator"),
    copyMode,
    reads: z
      .enum(["reports", "log"])
      .default("reports")
      .describe("Whether the comparator reads the reports alone, or every delivered message too"),
    window: whole
      .optional()
      .describe("The most claims that the comparator reads, best scores first; unlimited if left out"),
    lock: amount.optional().describe("The time at which the decision is final; the deadline if left out"),
  });
}

function adaptation(registry: Registry) {
  return z.strictObject({
    ...extensionKeys(registry, "strategy"),
    strategy: namesOf(registry, "strategy")
      .default("none")
      .describe(
        "`mimic` moves toward the sound claims' features, and `climb` toward those of false claims that passed",
      ),
    rate: amount.default(0.1).describe("How fast they learn"),
    budget: amount.default(1).describe("The attackers' effort, which multiplies `rate`"),
    observed: whole.optional().describe("The most verdicts that they see in a round; all if left out"),
    from: whole.default(0).describe("The first round that they learn from"),
  });
}

function topology(registry: Registry) {
  return z.strictObject({
    ...extensionKeys(registry, "topology"),
    kind: namesOf(registry, "topology").default("complete").describe("The shape of the network"),
  });
}

/** The sections that built-in mechanisms declare. `mechanisms/all.ts` adds their types to this interface. */
// biome-ignore lint/suspicious/noEmptyInterface: it is filled by module augmentation
export interface Sections {}

/** One cell's schema, composed from the registry. Sweeps and shorthands are expanded before it applies. */
export function scenarioSchema(registry: Registry) {
  // The order of sections is part of a scenario's hash, and `copies` has its place further down.
  const { copies, ...sections } = withDeclaredSections({ channels }, registry);
  return z.strictObject({
    name: label.default("scenario").describe("The scenario's name, for readers"),
    description: z.string().optional().describe("What the scenario shows, for readers"),
    labels: z.record(label, label).optional().meta({
      title: "labels",
      description: "Your own words for a scenario path or a metric, or for a report's `title` or `figure-1` and so on",
    }),
    names: z.record(label, label).optional().meta({
      title: "names of swept values",
      description:
        "Names for swept values. Give `names.NAME` a list under `sweep.paired`, and it names the values that move with it",
    }),
    seed: z.union([z.int(), label]).default(1).describe("Fixes every random draw"),
    replicates: count.default(100).describe("Independent repeats of each cell"),
    rounds: positiveWhole.max(LIMITS.rounds).default(1).describe("Rounds of the repeated game in a replicate"),
    tasks: tasks.prefault({}).describe("The questions put to the group"),
    agents: agentGroups(registry).min(1).prefault([{}]).describe("Groups of like agents"),
    correlation: correlation
      .default(0)
      .describe("The latent correlation of errors: one number, by family, or a matrix. Or the measured one"),
    evidence: evidence.prefault({}).describe("The readings that each agent holds beside its signal"),
    features: z.record(label, feature).default({}).describe("What gates can see of a claim, by name"),
    gates: gates(registry)
      .default({})
      .describe("The checkpoints that claims must pass. One that is left out passes all"),
    topology: topology(registry).prefault({}).describe("Who hears whom, and who reports: a kind's name, or a section"),
    discussion: discussion.prefault({}).describe("The exchange of messages before the decision"),
    decision: decision(registry).prefault({}).describe("How the group's answer is reached"),
    adaptation: adaptation(registry)
      .prefault({})
      .describe("How the authors of false claims learn to pass the gates, from round to round"),
    ...sections,
    mechanisms: namedMechanisms(registry)
      .optional()
      .describe("Mechanisms from modules, by name, with their parameters. Naming one turns it on"),
    ...CHECK,
    certify: certify.optional().describe("For `certify`: the terms of the certificate"),
    copies,
    budget: amount.optional().describe("The most that a task may cost. What cannot be paid for does not happen"),
    calibration: calibration.optional().describe("Written by `calibrate`: what it knows of the fit"),
    costs: costs.prefault({}).describe("Prices, in the unit of `budget`. By default that unit is one model call"),
    measures: z
      .array(namesOf(registry, "measure"))
      .min(1)
      .optional()
      .describe("The groups of metrics to compute; if left out, the cheap ones that apply"),
    sweep: z.record(z.string(), z.unknown()).optional(),
    contrast: contrast.optional().describe("Adds each cell's difference from a reference cell"),
    precision: precision.optional().describe("Adds replicates until one row is precise enough"),
    threshold: threshold.optional().describe("For `threshold`: finds where a metric crosses a value"),
    power: powerSchema(registry).optional().describe("For `power`: the experiment to size"),
  });
}

export type ScenarioSchema = ReturnType<typeof scenarioSchema>;
/** A scenario with every default filled in. */
export type Scenario = z.output<ScenarioSchema>;
/** One section of a scenario that has it, as in `Section<"dormancy">`. */
export type Section<Key extends keyof Scenario> = NonNullable<Scenario[Key]>;
export type AgentGroup = Scenario["agents"][number];
export type Evidence = z.output<typeof evidence>;
export type GateSettings = NonNullable<Scenario["gates"]["agenda"]>;

type Given = z.input<ScenarioSchema>;
/** A section that also takes the keys of the extension it chooses. */
type Open<Section> = Section & Record<string, unknown>;

/** A scenario as a user writes it. */
export interface ScenarioInput
  extends Omit<Given, "agents" | "tasks" | "gates" | "topology" | "decision" | "adaptation"> {
  agents?: (z.input<typeof agentGroup> & { update?: string | Open<{ rule?: string }> })[];
  tasks?: Omit<z.input<typeof tasks>, "domains"> & { domains?: string[] | Record<string, number> };
  gates?: { [Stage in keyof Scenario["gates"]]?: Open<NonNullable<Given["gates"]>[Stage]> };
  topology?: string | Open<Given["topology"]>;
  decision?: Open<Given["decision"]>;
  adaptation?: Open<Given["adaptation"]>;
}
