// Tiny worlds, each with `changes`: the scenario paths that must matter there, and a new value for each.

export const under = (prefix, changes) =>
  Object.fromEntries(Object.entries(changes).map(([path, value]) => [`${prefix}.${path}`, value]));
const gateChanges = { rule: "shut", weights: { style: 1 }, noise: 3, threshold: 1 };

export const PANEL = {
  replicates: 1,
  tasks: { count: 24, options: 3, loss: "brier" },
  agents: [
    { name: "a", count: 2, accuracy: 0.5 },
    { name: "b", count: 2, accuracy: 0.6 },
  ],
  measures: ["accuracy"],
};
const READERS = { ...PANEL, evidence: { readings: 2, reliability: 0.6 }, decision: { protocol: "evidence" } };
const TALK = {
  ...READERS,
  agents: [
    { name: "a", count: 2, accuracy: 0.5, conformity: 2, copyWeight: 0.5 },
    { name: "b", count: 2, accuracy: 0.6, conformity: 2 },
  ],
  evidence: { ...READERS.evidence, overlap: 0.4 },
  discussion: { turns: 2 },
};
const gate = { weights: { lineage: 1 }, threshold: -0.5 };
const GATED = {
  ...READERS,
  features: { lineage: { gap: 1 }, style: { gap: 0.5 } },
  gates: { review: { weights: { lineage: 1 }, threshold: 0.5 } },
  measures: ["accuracy", "transmission"],
};
const GAME = { ...GATED, rounds: 3, tasks: { ...PANEL.tasks, count: 10 }, measures: ["transmission", "dynamics"] };
const CONTEXTS = {
  tasks: { ...PANEL.tasks, domains: { law: 1, art: 1 } },
  contexts: { types: { summary: 1, ranking: 1 }, languages: { en: 1, fr: 1 }, sourceTypes: { web: 1, book: 1 } },
};
const where = { domain: "law", type: "summary", language: "en", sourceType: "web" };
const CROWD = {
  ...TALK,
  agents: [{ count: 8, accuracy: 0.5, conformity: 2 }],
  tasks: { ...PANEL.tasks, count: 4 },
  decision: {},
};
const HUMANS = { ...READERS, measures: ["accuracy", "disputes"] };
const ROLES = "scout retriever extractor verifier historian classifier ranker dissenter editor judge governor".split(
  " ",
);
const leaning = (right) => [0, 1, 2].map((truth) => [1, 1, 1].with(truth, right));
const scales = { micro: 1, meso: 1, macro: 1 };
const tilted = { micro: 30, meso: 30, macro: 30 };

export const RUNS = {
  "update rules": {
    world: {
      ...PANEL,
      agents: ["friedkin-johnsen", "bounded-confidence", "choice", "voter"].map((rule) => ({ update: { rule } })),
      discussion: { turns: 2 },
      decision: { protocol: "single" },
    },
    changes: {
      ...under("agents.0.update", { rule: "degroot", selfWeight: 0.9, stubbornness: 0.1 }),
      "agents.1.update.radius": 0.9,
      ...under("agents.2.update", { stay: -2, share: -2, present: -3, truth: 3 }),
      ...under("agents.3.update", { selfWeight: 0.9, truth: -5 }),
    },
  },
  "a panel": {
    world: { ...PANEL, correlation: 0.3 },
    changes: {
      ...{ seed: 2, replicates: 2, rounds: 2, measures: ["errors"], "costs.answer": 2 },
      ...under("tasks", { count: 20, options: 4, difficultySd: 1, correlationSd: 4, loss: "log" }),
      ...under("agents.0", { name: "c", count: 3, accuracy: 0.9, abstain: 0.5 }),
      "decision.protocol": "single",
      "agents.0.update.rule": "blank",
      "variants.abilitySd": 1,
      "variants.noise": 5,
    },
  },
  "a cascade": {
    world: { ...PANEL, decision: { protocol: "cascade" } },
    changes: {
      ...under("decision", { stages: [["b"], ["a"]], lead: 3, weights: { a: 1, b: 3 } }),
      ...{ "agents.0.price": 2, "agents.1.count": 0 },
    },
  },
  "confusion matrices": {
    world: { ...PANEL, decision: { protocol: "dawid-skene" } },
    changes: under("decision", { prior: [9, 1, 1], confusions: { a: leaning(2), b: leaning(9) } }),
  },
  "some of the agents": {
    world: { ...PANEL, panel: { size: 2 } },
    changes: {
      "panel.size": { 1: 1, 3: 1 },
      "agents.0.workload": 5,
      "tasks.confusion": [
        [0, 1, 0],
        [0, 0, 1],
        [1, 0, 0],
      ],
    },
  },
  families: {
    world: {
      ...PANEL,
      tasks: { ...PANEL.tasks, domains: { law: 1, art: 1 } },
      agents: [{ accuracy: { law: 0.4, art: 0.9 } }, { name: "b", count: 3, family: "b" }],
      correlation: { within: 0.5, between: 0 },
      decision: { protocol: "single" },
    },
    changes: {
      "tasks.domains": { law: 9, art: 1 },
      ...under("agents.0", { overconfidence: 3 }),
      "agents.1.family": "a",
      ...under("correlation", { within: 0.95, between: 0.5 }),
    },
  },
  "a measured correlation": {
    world: { ...PANEL, correlation: { measured: 0.1 } },
    changes: { "correlation.measured": 0.6 },
  },
  "shared readings": {
    world: { ...READERS, evidence: { ...READERS.evidence, shared: 1 } },
    changes: {
      ...under("evidence", { shared: 2, misleading: 1 }),
      ...under("agents.0.evidence", { shared: 2, misleading: 1 }),
    },
  },
  readers: {
    world: { ...READERS, evidence: { readings: 2, reliability: 0.7 }, agents: [{ count: 3, tool: 0.1 }] },
    changes: {
      ...under("evidence", { readings: 1, reliability: 0.9, kind: "excludes", overlap: 0.9 }),
      ...under("agents.0.evidence", { readings: 1, reliability: 0.9, kind: "excludes", overlap: 0.9 }),
      ...under("agents.0", { voice: 0.3, tool: 0.9 }),
      ...under("decision", { window: 1, assumedCorrelation: 0.9 }),
      ...{ budget: 4, "costs.query": 2 },
    },
  },
  "a discussion": {
    world: { ...TALK, topology: { kind: "ring" }, decision: { protocol: "evidence", copyWeight: 0.5 } },
    changes: {
      ...under("agents.0", { conformity: 0, copyWeight: 1, copyMode: "all-or-none", prestige: 9, withdraw: 1 }),
      ...under("discussion", { turns: 1, latency: 2, loss: 0.7, rule: "reference" }),
      ...under("discussion", { blind: false, stances: false, shareFrom: 2 }),
      ...under("decision", { copyWeight: 1, copyMode: "all-or-none", reads: "log" }),
      ...under("safeguards", { needsEvidence: true, protectedTurns: 2, dissenter: true, sharedSourceDiscount: 1 }),
      ...{ "topology.kind": "relay", "costs.message": 2 },
    },
  },
  references: {
    world: {
      ...TALK,
      discussion: { turns: 2, rule: "reference", blind: false },
      decision: { protocol: "evidence", reads: "log", copyWeight: 1 },
    },
    changes: { "discussion.compliance": 0.2, "variants.shuffle": true },
  },
  "a hierarchy": { world: { ...CROWD, topology: { kind: "hierarchy" } }, changes: { "topology.fanIn": 7 } },
  groups: { world: { ...CROWD, topology: { kind: "groups" } }, changes: { "topology.size": 2 } },
  "a small world": {
    world: { ...CROWD, topology: { kind: "sparse", graph: "small-world", rewire: 0 } },
    changes: under("topology", { degree: 4, graph: "hub", rewire: 1 }),
  },
  "given edges": {
    world: { ...CROWD, topology: { kind: "edges", edges: [[0, 1]] } },
    changes: under("topology", { edges: [], reporters: [1] }),
  },
  "a dynamic network": { world: { ...CROWD, topology: { kind: "dynamic" } }, changes: { "topology.by": "sources" } },
  gates: {
    world: { ...GATED, gates: { agenda: gate, review: { ...gate, time: 0.4 }, aggregation: gate } },
    changes: {
      ...under("gates.agenda", { ...gateChanges, capacity: 1 }),
      ...under("gates.review", { ...gateChanges, capacity: 1, time: 2, reviewers: 1 }),
      ...under("gates.aggregation", { ...gateChanges, capacity: 1 }),
      ...{ "features.lineage.gap": 3, "costs.review": 2 },
    },
  },
  powers: {
    world: {
      ...GATED,
      agents: [{ count: 4, accuracy: 0.5, veto: true }],
      agenda: { coverage: 0.5 },
      gates: { referee: { ...gate, time: 0.2 } },
      decision: { protocol: "evidence", lock: 2 },
      measures: ["accuracy", "vetoes"],
    },
    changes: {
      ...under("agenda", { subQuestions: 3, coverage: 0.9 }),
      ...under("agents.0", { propose: true, veto: false, strategicVeto: 1 }),
      ...under("gates.referee", { ...gateChanges, time: 5 }),
      "decision.lock": 1,
    },
  },
  twins: {
    world: { ...GATED, twins: { count: 2, matched: ["lineage"], pairSd: { level: 0.5 } } },
    changes: {
      ...under("twins", { count: 1, library: 2, matched: [], matching: 0 }),
      ...under("twins.pairSd", { level: 4, effect: 4 }),
      ...under("twins.taskSd", { level: 4, effect: 4 }),
    },
  },
  wording: { world: { ...READERS, measures: ["evidence"] }, changes: { "wording.paraphrase": 5 } },
  "a record": {
    world: {
      ...GATED,
      ...{ tasks: { ...PANEL.tasks, count: 6 }, discussion: { turns: 1 }, channels: { human: 1 } },
      gates: { review: { weights: { lineage: 1, prestige: 1 }, threshold: 1.5 } },
      measures: ["fidelity"],
    },
    changes: { channels: { human: 9 }, ...under("bookkeeping", { lostSources: 1, lostEdits: 1, lostReasons: 1 }) },
  },
  copies: {
    world: {
      ...READERS,
      agents: [{ accuracy: 0.5, copyWeight: 0.5 }],
      copies: { documents: { duplicate: 1, republication: 1, summary: 1 }, declaration: 0.5 },
      tasks: { count: 24 },
      measures: ["copies"],
    },
    changes: {
      ...under("copies", { statements: 3, declaration: 1, overreach: 1, cost: 0.001 }),
      ...under("copies.documents", { duplicate: 3, republication: 3, summary: 3 }),
      ...under("copies.recognition", { duplicate: 0, republication: 0, summary: 0 }),
    },
  },
  imitation: {
    world: {
      ...GAME,
      adaptation: { strategy: "mimic", rate: 0.5 },
      probes: [{ round: 2, kind: "criterion" }],
    },
    changes: {
      ...under("adaptation", { strategy: "climb", rate: 0, budget: 0, observed: 0, from: 1 }),
      ...under("probes.0", { round: 1, kind: "members", features: ["style"] }),
      "features.lineage.cost": 20,
    },
  },
  absorption: {
    world: { ...GAME, absorption: { topics: 20, chance: 0.5 }, measures: ["accuracy", "dynamics"] },
    changes: under("absorption", { topics: 2, chance: 0, claritySd: 3, renewal: 1 }),
  },
  dormancy: {
    world: {
      ...GAME,
      chilling: { chill: 0.8 },
      dormancy: { publish: true },
      decision: { protocol: "evidence", lock: 2 },
    },
    changes: {
      ...under("chilling", { chill: 0, recovery: 1 }),
      ...under("dormancy", { wakeOn: ["appeal"], confidence: 1, appeal: 0, evidenceTime: 20, time: 5 }),
      ...under("dormancy", { upkeep: 0.1, wakeCost: 0.1, publish: false }),
    },
  },
  sentinels: {
    world: { ...GAME, adaptation: { strategy: "mimic", rate: 0.5 }, sentinels: { library: 10 } },
    changes: under("sentinels", { count: 2, library: 2, rotation: 0, lag: 1, mismatch: 3, vaccination: 1 }),
  },
  "a judge": {
    world: {
      ...PANEL,
      agents: [PANEL.agents[0], { ...PANEL.agents[1], prestige: 3 }],
      decision: { protocol: "judge" },
      abstention: { margin: 0.3 },
    },
    changes: {
      ...under("decision", { judges: 3, rotate: false, prestigeBias: 3, styleBias: 3, noise: 3, ownView: 0 }),
      ...under("abstention", { margin: 0.9, loss: 1 }),
    },
  },
  trajectories: {
    world: { ...TALK, decision: { protocol: "trajectory" } },
    changes: under("decision", { earlyCredit: 9, correctionCredit: 9 }),
  },
  "a tool": {
    world: { ...PANEL, decision: { protocol: "tool-check" } },
    changes: under("toolCheck", { accuracy: 0.5, coverage: 0.3 }),
  },
  "a router": {
    world: {
      ...PANEL,
      ...CONTEXTS,
      decision: { protocol: "router", routes: [{ protocol: "majority", uncertainty: 0.2 }] },
      measures: ["protocols"],
    },
    changes: {
      ...under("decision.routes.0", { domain: "law", type: "ranking", risk: 0.3, uncertainty: 0.4, cost: 99 }),
      ...under("decision.routes.0", { protocol: "single", open: 0.9, escalate: true }),
      ...under("contexts", { types: { existence: 1 }, risk: 0.9 }),
    },
  },
  retuning: {
    world: {
      ...PANEL,
      ...{ rounds: 2, tasks: { count: 60, options: 4 }, truth: {} },
      agents: [{ accuracy: 0.3 }, { name: "b", count: 3, accuracy: 0.9 }],
      decision: { protocol: "router", routes: [{ protocol: "single" }] },
    },
    changes: { "decision.retune": [] },
  },
  sites: {
    world: {
      ...READERS,
      sites: {
        vote: { agents: ["a", "b-1"] },
        bench: { agents: ["a", "b"], protocol: "judge" },
        lab: { agents: ["a"], protocol: "evidence" },
      },
      measures: ["protocols"],
    },
    changes: {
      ...under("sites.vote", { agents: ["b"], protocol: "evidence", weights: { "a-1": 9 } }),
      "sites.bench.judges": ["a-1"],
      ...under("sites.lab", { shares: false, assumedCorrelation: 1 }),
    },
  },
  learning: {
    world: {
      ...PANEL,
      ...CONTEXTS,
      ...{ rounds: 2, truth: {}, reliability: { by: ["version"] }, decision: { protocol: "confidence" } },
      skills: [{ agent: "a", accuracy: 0.95 }],
      drift: [{ agent: "b", accuracy: 0.95, round: 1 }],
      measures: ["accuracy", "learning"],
    },
    changes: {
      ...under("truth", { share: 0.3, delay: 1 }),
      ...under("reliability", { by: ["domain"], rule: "beta", rate: 0.3, prior: 0.8 }),
      ...under("skills.0", { agent: "b", accuracy: 0.4, ...where }),
      ...under("drift.0", { agent: "a-1", accuracy: 0.4, ...where, round: 0, announced: true }),
      "decision.recalibrated": true,
    },
  },
  contexts: {
    world: {
      ...PANEL,
      ...CONTEXTS,
      rounds: 2,
      reliability: { rule: "beta", by: ["language", "sourceType"] },
      measures: ["learning"],
    },
    changes: {
      ...under("contexts", { languages: { en: 1 }, sourceTypes: { web: 1 } }),
      "reliability.priorWeight": 20,
    },
  },
  scoring: {
    world: {
      ...TALK,
      discussion: { turns: 1, loss: 0.7 },
      rounds: 3,
      tasks: { ...PANEL.tasks, count: 10 },
      scoring: { start: 0.3 },
      measures: ["learning"],
    },
    changes: {
      ...under("scoring", { rate: 20, start: 0, explore: 0.33, unsureBelow: 0 }),
      ...under("scoring.rewards", { correctness: 20, discovery: 20 }),
      ...under("scoring.rewards", { abstention: 20, correction: 20, agreement: 20 }),
    },
  },
  "rewarded dissent": {
    world: { ...PANEL, rounds: 3, scoring: { start: 0.2 }, measures: ["learning"] },
    changes: { "scoring.rewards.dissent": 20 },
  },
  memory: {
    world: { ...READERS, rounds: 2, memory: { verify: 0.5 }, measures: ["accuracy", "learning"] },
    changes: under("memory", { size: 1, cite: 1, poison: 1, verify: 0, detection: 0, cost: 2 }),
  },
  disputes: {
    world: {
      ...HUMANS,
      disputes: { newEvidence: { rate: 0.7 } },
      objections: { rate: 0.7, communities: {} },
      decision: { protocol: "majority", lock: 2 },
    },
    changes: {
      ...under("disputes", { keep: 0, accept: 0, contest: 0 }),
      ...under("disputes.newEvidence", { rate: 0, accuracy: 0.4, delay: 50 }),
      ...under("objections", { rate: 0, accuracy: 0, window: 50, review: 0, cost: 2 }),
      ...under("objections.communities", { share: 1, accuracy: 0 }),
    },
  },
  triggers: {
    world: {
      ...HUMANS,
      ...{ rounds: 3, reliability: {}, disputes: {}, objections: { rate: 0.7 }, escalation: { triggers: { risk: 1 } } },
      tasks: { ...PANEL.tasks, count: 10 },
      evidence: TALK.evidence,
    },
    changes: under("escalation.triggers", { risk: 0, disputeAge: 0, objection: true, jump: 0, poisoning: 0.1 }),
  },
  humans: {
    world: {
      ...HUMANS,
      escalation: {
        triggers: { risk: 0 },
        actions: ["approve", "reject", "request-evidence", "change-protocol"],
        ...{ protocol: "majority", patience: 1, delay: 0.5 },
      },
      rounds: 2,
      decision: { protocol: "single", lock: 3 },
    },
    changes: {
      ...under("escalation", { accuracy: 0.3, delay: 3, service: "fixed", cost: 2, humans: 3, arrivals: 5 }),
      ...under("escalation", { actions: ["approve", "change-protocol"], protocol: "judge", patience: 99 }),
      ...under("escalation.evidence", { accuracy: 0.4, delay: 9, cost: 3 }),
    },
  },
  "a ledger": { world: { ...PANEL, measures: ["principles"] }, changes: { ledger: true } },
  roles: {
    world: { ...PANEL, roles: Object.fromEntries(ROLES.map((role) => [role, "a-1"])), measures: ["roles"] },
    changes: under("roles", Object.fromEntries(ROLES.map((role) => [role, "b-1"]))),
  },
  checks: {
    world: { ...PANEL, roles: { scout: "a-1", verifier: "b-1", trust: 0 }, measures: ["roles"] },
    changes: { "roles.trust": 50 },
  },
  "a daily": {
    world: {
      ...PANEL,
      ...{ rounds: 4, tasks: { count: 12 }, agents: [{ name: "a", count: 3, accuracy: 0.85 }] },
      roles: { scout: "a-1", classifier: "a-2", dissenter: "a-3" },
      daily: { scales, sites: { desk: scales } },
      measures: ["daily"],
    },
    changes: {
      ...under("daily", { falseShare: 0.8, reposts: 5, schemes: 9 }),
      ...under("daily.scales", tilted),
      ...under("daily.sites.desk", tilted),
    },
  },
};
