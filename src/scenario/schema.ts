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
const copyMode = z.enum(["graded", "all-or-none"]).default("graded").meta({
  title: "way of counting repeats",
  description: "Whether each repeat of a source counts `copyWeight`, or counts in full with that chance",
});

const tasks = z.strictObject({
  count: count
    .default(100)
    .meta({ title: "number of tasks per round", description: "How many tasks the group is given in a round" }),
  options: z
    .int()
    .min(2)
    .max(LIMITS.options)
    .default(2)
    .meta({ title: "number of answer options", description: "How many possible answers a task has" }),
  difficultySd: z
    .number()
    .min(0)
    .max(3)
    .default(0)
    .meta({ title: "spread of task difficulty", description: "The spread of log difficulty from task to task" }),
  correlationSd: spread.meta({
    title: "spread of the error correlation",
    description: "The spread of the logit of the correlation of errors from task to task",
  }),
  loss: z
    .enum(["zero-one", "brier", "log"])
    .default("zero-one")
    .meta({ title: "loss function", description: "How a decision is scored" }),
  domains: z
    .record(label, amount)
    .default({ general: 1 })
    .meta({ title: "mix of task domains", description: "The tasks' domains: names, or names with weights" }),
  confusion: z.array(z.array(amount)).optional().meta({
    title: "pull of each wrong option",
    description:
      "A row for each true option: how tempting each wrong option is, with 0 on the diagonal. Even if left out",
  }),
});

const ownEvidence = z.strictObject({
  readings: whole.max(LIMITS.readings).optional().meta({
    title: "amount of evidence per agent",
    description: "How many pieces of evidence each agent holds on a task",
  }),
  reliability: openShare.optional().meta({
    title: "reliability of evidence",
    description: "The chance that a source of evidence is correct: at least chance, and below 1",
  }),
  kind: z.enum(["supports", "excludes"]).optional().meta({
    title: "kind of evidence",
    description: "Whether a piece of evidence speaks for an option or rules one out",
  }),
  overlap: share.optional().meta({
    title: "overlap of evidence",
    description: "The chance that a piece of an agent's evidence comes from the task's common source",
  }),
  shared: whole.max(LIMITS.readings).optional().meta({
    title: "amount of shared evidence",
    description: "How many of the pieces of evidence are common to all agents on every task; none if left out",
  }),
  misleading: share.optional().meta({
    title: "share of misleading tasks",
    description:
      "The share of tasks on which every `shared` piece of evidence is false, and all name one option; 0 if left out",
  }),
});

const evidence = ownEvidence.extend({
  readings: ownEvidence.shape.readings.default(0),
  reliability: ownEvidence.shape.reliability.default(0.7),
  kind: ownEvidence.shape.kind.default("supports"),
  overlap: ownEvidence.shape.overlap.default(0),
});

const agentGroup = z.strictObject({
  name: label.default("agent").meta({
    title: "name of the agent group",
    description: "The group's members are called `name-1`, `name-2`, …, or just `name` if there is one",
  }),
  count: whole
    .max(LIMITS.agents)
    .default(1)
    .meta({ title: "number of agents", description: "How many agents are in the group; 0 drops it" }),
  accuracy: z
    .union([openShare, z.record(label, openShare)])
    .default(0.7)
    .meta({
      title: "accuracy of each agent",
      description:
        "An agent's chance of a right answer from its own signal alone, over the answers that it gives; or one per domain",
    }),
  family: label.default("a").meta({
    title: "model family",
    description: "The agents' family, for a correlation given as `within` and `between`",
  }),
  abstain: share
    .default(0)
    .meta({ title: "chance of abstaining", description: "The chance that an agent gives no answer on a task" }),
  overconfidence: amount
    .gt(0)
    .default(1)
    .meta({ title: "overconfidence", description: "Multiplies the log-odds that an agent states" }),
  conformity: real.default(0).meta({
    title: "conformity",
    description: "The log-odds that an agent gives to an answer which all the agents that it hears share",
  }),
  copyWeight: share.default(0).meta({
    title: "weight of repeated evidence",
    description: "What a repeat of a source counts for with an agent, where a new source counts 1",
  }),
  copyMode,
  prestige: amount
    .default(1)
    .meta({ title: "prestige", description: "An agent's weight among the answers that others hear" }),
  voice: share.default(1).meta({
    title: "chance of voicing evidence",
    description: "The chance that an agent voices each piece of its evidence",
  }),
  withdraw: share.default(0).meta({
    title: "chance of withdrawing a claim",
    description:
      "The chance, after each revision, that an agent drops a claim which opposes the leading answers it has heard",
  }),
  tool: share.default(0).meta({
    title: "chance of catching false evidence",
    description: "The chance that an agent's tool exposes a false piece of evidence. Above 0, each piece costs a query",
  }),
  propose: flag.meta({
    title: "right to add to the agenda",
    description: "Whether an agent adds the sub-questions of its own claims to the agenda",
  }),
  veto: flag.meta({
    title: "right of veto",
    description: "Whether an agent may veto the provisional decision, once a task",
  }),
  strategicVeto: share
    .default(0)
    .meta({ title: "chance of a strategic veto", description: "The chance that an agent vetoes even when it agrees" }),
  evidence: ownEvidence
    .optional()
    .meta({ title: "group's own evidence", description: "Replaces keys of `evidence` for this group alone" }),
  workload: z
    .union([amount, z.record(label, amount)])
    .optional()
    .meta({
      title: "workload",
      description:
        "An agent's relative chance of a seat on the `panel`, 1 if left out; or one per domain, 0 for a domain left out",
    }),
  price: amount.optional().meta({
    title: "price of an agent's call",
    description: "What one call of an agent in this group costs; `costs.answer` if left out",
  }),
});

function agentGroups(registry: Registry) {
  const update = z.strictObject({
    ...extensionKeys(registry, "update"),
    rule: namesOf(registry, "update")
      .default(DEFAULT_UPDATE)
      .meta({ title: "kind of update rule", description: "How the group's agents form and change their minds" }),
  });
  return z.array(
    agentGroup.extend({
      update: update.optional().meta({
        title: "update rule",
        description: "How the agents change their minds: a rule's name, or a section. If left out, `additive`",
      }),
    }),
  );
}

const correlation = z.union([
  z.number().min(0, "must be at least 0; a negative correlation needs a matrix").max(1),
  z.strictObject({
    within: share.meta({
      title: "correlation within a family",
      description: "The latent correlation of errors between agents of one family",
    }),
    between: share.meta({
      title: "correlation between families",
      description: "The latent correlation of errors between agents of different families",
    }),
  }),
  z.strictObject({
    measured: share.meta({
      title: "measured correlation of errors",
      description: "The `errorCorrelation` of first answers, from which one latent correlation is solved",
    }),
  }),
  z.array(z.array(z.number().min(-1).max(1))),
]);

const feature = z.strictObject({
  gap: real.default(1).meta({
    title: "strength of a feature",
    description: "The feature's mean in true claims; that of false claims starts at 0",
  }),
  cost: amount.default(1).meta({
    title: "cost of faking a feature",
    description: "How costly the feature is for a false claim's author to fake",
  }),
});

const discussion = z.strictObject({
  turns: whole
    .max(LIMITS.turns)
    .default(0)
    .meta({ title: "number of discussion turns", description: "How many turns of messages come before the decision" }),
  latency: amount.default(0).meta({ title: "delay of messages", description: "A message's mean delay" }),
  loss: share
    .default(0)
    .meta({ title: "chance of losing a message", description: "The chance that a message is lost" }),
  rule: z.enum(["restate", "reference"]).default("restate").meta({
    title: "rule for passing on claims",
    description: "Whether a claim is passed on by restating it, or by referring to its source",
  }),
  compliance: share.default(1).meta({
    title: "compliance with the reference rule",
    description: "The chance that a mention of a claim obeys the rule `reference`",
  }),
  blind: z.boolean().default(true).meta({
    title: "independence of first answers",
    description:
      "Whether agents form their first answers alone. If not, they do so in the order of entry, each hearing the earlier ones",
  }),
  stances: z.boolean().default(true).meta({
    title: "sharing of answers",
    description: "Whether messages hold the speakers' answers. If not, they hold claims alone",
  }),
  shareFrom: positiveWhole
    .default(1)
    .meta({ title: "first turn with shared answers", description: "The first turn whose messages hold answers" }),
});

const channels = z.record(label, amount).default({}).meta({
  title: "prestige in a channel",
  description: "For the measure `fidelity`: the prestige that an author has in each named channel",
});

const costs = z.strictObject({
  answer: amount.default(1).meta({
    title: "cost of an answer",
    description:
      "The price of one call: an agent's answer, at first or after a turn, or a judge's verdict. An agent's `price` replaces it",
  }),
  message: amount
    .default(0)
    .meta({ title: "cost of a message", description: "The price of a message sent, whether or not it arrives" }),
  review: amount
    .default(1)
    .meta({ title: "cost of a review", description: "The price of a review begun, or of a referee's ruling" }),
  query: amount.default(1).meta({ title: "cost of a tool query", description: "The price of one use of a tool" }),
});

function gates(registry: Registry) {
  const gate = z.strictObject({
    ...extensionKeys(registry, "gate"),
    rule: namesOf(registry, "gate")
      .default("linear")
      .meta({ title: "scoring rule", description: "How the gate scores a claim" }),
    threshold: real
      .default(0)
      .meta({ title: "pass threshold", description: "The least score with which a claim passes the gate" }),
    capacity: whole
      .optional()
      .meta({ title: "capacity", description: "The most claims that pass the gate in a task; unlimited if left out" }),
  });
  const review = gate.extend({
    time: amount
      .default(0)
      .meta({ title: "duration of a review", description: "The mean time that the review of a claim takes" }),
    reviewers: positiveWhole
      .optional()
      .meta({ title: "number of reviewers", description: "How many reviews can run at once; unlimited if left out" }),
  });
  const referee = gate.omit({ capacity: true }).extend({
    time: amount.default(0).meta({
      title: "duration of a referee's ruling",
      description: "The mean time that the referee takes to rule on a veto",
    }),
  });
  return z.strictObject({
    agenda: gate
      .optional()
      .meta({ title: "agenda gate", description: "The gate that admits claims to the discussion" }),
    review: review
      .optional()
      .meta({ title: "review gate", description: "The gate that reviews admitted claims, at `costs.review` each" }),
    aggregation: gate.optional().meta({
      title: "aggregation gate",
      description: "The gate that chooses the claims which reach the decision maker",
    }),
    referee: referee.optional().meta({
      title: "referee",
      description: "The gate that rules on the claim which a veto cites; if left out, all vetoes are upheld at once",
    }),
  });
}

function decision(registry: Registry) {
  return z.strictObject({
    ...extensionKeys(registry, "protocol"),
    protocol: namesOf(registry, "protocol")
      .default("majority")
      .meta({ title: "decision protocol", description: "The rule that gives the group's answer" }),
    copyWeight: share.default(0).meta({
      title: "weight of repeats in the decision",
      description: "What a repeat of a source counts for with the decision maker, where a new source counts 1",
    }),
    copyMode,
    reads: z.enum(["reports", "log"]).default("reports").meta({
      title: "material read for the decision",
      description: "Whether the decision maker reads the reports alone, or every delivered message too",
    }),
    window: whole.optional().meta({
      title: "decision maker's reading limit",
      description: "The most claims that the decision maker reads, best scores first; unlimited if left out",
    }),
    lock: amount.optional().meta({
      title: "time of the final decision",
      description: "The time at which the decision is final; the deadline if left out",
    }),
  });
}

function adaptation(registry: Registry) {
  return z.strictObject({
    ...extensionKeys(registry, "strategy"),
    strategy: namesOf(registry, "strategy").default("none").meta({
      title: "attackers' strategy",
      description:
        "`mimic` moves false claims toward the true claims' features, and `climb` toward those of false claims that passed",
    }),
    rate: amount.default(0.1).meta({
      title: "attackers' learning rate",
      description: "How fast the authors of false claims learn to pass the gates",
    }),
    budget: amount.default(1).meta({
      title: "attackers' effort",
      description: "The effort of the authors of false claims, which multiplies their learning `rate`",
    }),
    observed: whole.optional().meta({
      title: "number of verdicts attackers see",
      description: "The most verdicts that the authors of false claims see in a round; all if left out",
    }),
    from: whole.default(0).meta({
      title: "first round of the attack",
      description: "The first round that the authors of false claims learn from",
    }),
  });
}

function topology(registry: Registry) {
  return z.strictObject({
    ...extensionKeys(registry, "topology"),
    kind: namesOf(registry, "topology")
      .default("complete")
      .meta({ title: "shape of the network", description: "The kind of network that says who hears whom" }),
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
    name: label
      .default("scenario")
      .meta({ title: "name of the scenario", description: "The scenario's name, for readers" }),
    description: z
      .string()
      .optional()
      .meta({ title: "description of the scenario", description: "What the scenario shows, for readers" }),
    labels: z.record(label, label).optional().meta({
      title: "labels",
      description: "Your own words for a scenario path or a metric, or for a report's `title` or `figure-1` and so on",
    }),
    names: z.record(label, label).optional().meta({
      title: "names of swept values",
      description:
        "Names for swept values. Give `names.NAME` a list under `sweep.paired`, and it names the values that move with it",
    }),
    seed: z
      .union([z.int(), label])
      .default(1)
      .meta({ title: "random seed", description: "The seed that fixes every random draw" }),
    replicates: count.default(100).meta({
      title: "number of replicates",
      description: "How many independent repeats of each setting are simulated",
    }),
    rounds: positiveWhole
      .max(LIMITS.rounds)
      .default(1)
      .meta({ title: "number of rounds", description: "How many rounds of the repeated game are in a replicate" }),
    tasks: tasks.prefault({}).meta({ title: "set of tasks", description: "The questions put to the group" }),
    agents: agentGroups(registry)
      .min(1)
      .prefault([{}])
      .meta({ title: "list of agent groups", description: "The agents, in groups whose members are alike" }),
    correlation: correlation.default(0).meta({
      title: "correlation of errors",
      description:
        "The latent correlation of the agents' errors: one number, by family, or a matrix. Or the measured one",
    }),
    evidence: evidence
      .prefault({})
      .meta({ title: "evidence", description: "The pieces of evidence that each agent holds beside its own signal" }),
    features: z
      .record(label, feature)
      .default({})
      .meta({ title: "features of claims", description: "What gates can see of a claim, by name" }),
    gates: gates(registry).default({}).meta({
      title: "set of gates",
      description: "The checkpoints that claims must pass. One that is left out passes all",
    }),
    topology: topology(registry)
      .prefault({})
      .meta({ title: "network", description: "Who hears whom, and who reports: a kind's name, or a section" }),
    discussion: discussion
      .prefault({})
      .meta({ title: "discussion", description: "The exchange of messages before the decision" }),
    decision: decision(registry)
      .prefault({})
      .meta({ title: "decision", description: "How the group's answer is reached" }),
    adaptation: adaptation(registry).prefault({}).meta({
      title: "attackers' adaptation",
      description: "How the authors of false claims learn to pass the gates, from round to round",
    }),
    ...sections,
    mechanisms: namedMechanisms(registry).optional().meta({
      title: "set of added mechanisms",
      description: "Mechanisms from modules, by name, with their parameters. Naming one turns it on",
    }),
    ...CHECK,
    certify: certify
      .optional()
      .meta({ title: "certificate", description: "For `certify`: the terms of the certificate" }),
    copies,
    budget: amount.optional().meta({
      title: "budget per task",
      description: "The most that a task may cost. What cannot be paid for does not happen",
    }),
    calibration: calibration
      .optional()
      .meta({ title: "calibration", description: "Written by `calibrate`: what it knows of the fit" }),
    costs: costs.prefault({}).meta({
      title: "price list",
      description: "Prices, in the unit of `budget`. By default that unit is one model call",
    }),
    measures: z.array(namesOf(registry, "measure")).min(1).optional().meta({
      title: "list of measures",
      description: "The groups of metrics to compute; if left out, the cheap ones that apply",
    }),
    sweep: z.record(z.string(), z.unknown()).optional(),
    contrast: contrast.optional().meta({
      title: "contrast with a reference",
      description: "Adds each setting's difference from a reference setting",
    }),
    precision: precision
      .optional()
      .meta({ title: "target precision", description: "Adds replicates until one row is precise enough" }),
    threshold: threshold
      .optional()
      .meta({ title: "threshold search", description: "For `threshold`: finds where a metric crosses a value" }),
    power: powerSchema(registry)
      .optional()
      .meta({ title: "power analysis", description: "For `power`: the experiment to size" }),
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
