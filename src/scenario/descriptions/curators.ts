import { type Descriptions, section, within } from "./table.js";

const SKILL = {
  agent: "An agent or a group",
  accuracy: "Its accuracy where the entry holds",
  domain: "Holds only in this domain",
  type: "Holds only for this type of task",
  language: "Holds only in this language",
  sourceType: "Holds only for this type of source",
};

const SCALES = {
  micro: "The weight of the micro scale",
  meso: "The weight of the meso scale",
  macro: "The weight of the macro scale",
};

export const CURATOR_KEYS: Descriptions = {
  ...section("contexts", "What kinds of task come up, beside their domains", {
    types: "The weight of each type: existence, same-event, summary, classification or ranking",
    languages: "The weight of each language",
    sourceTypes: "The weight of each type of source",
    risk: "The tasks' mean risk",
  }),
  ...section("abstention", "Lets any protocol withhold a close answer", {
    margin: "An answer is withheld if its probability leads the next by less",
    loss: "The loss of a task that ends unanswered",
  }),
  ...section("toolCheck", "The tool that the protocol `tool-check` asks", {
    accuracy: "The chance that its result is right",
    coverage: "The share of tasks on which it has a result",
  }),
  ...section("sites.NAME", "Sites that decide for themselves beside the hub, by name", {
    agents: "The agents or groups that it hears",
    protocol: "The protocol that it decides by",
    weights: "Multiplies the votes of the agents or groups named",
    shares: "Whether it has every origin that the hub read, or only those that its agents carry",
    judges: "Its own `decision.judges`",
    assumedCorrelation: "Its own `decision.assumedCorrelation`",
  }),
  ...section("truth", "When right answers come out", {
    share: "The share of tasks whose truth comes out",
    delay: "The rounds that it takes",
  }),
  ...section("reliability", "Learns each agent's reliability from the truths that come out", {
    by: "The contexts that are kept apart",
    rule: "Exponential smoothing, or a beta posterior",
    rate: "For `smoothing`: the weight of each checked report",
    prior: "The reliability to start from; chance if left out",
    priorWeight: "For `beta`: the reports that the prior is worth",
  }),
  ...section("skills[]", "Accuracies by context. The last entry that matches holds", SKILL),
  ...section("drift[]", "Changes of accuracy over time, which override `skills`", {
    ...SKILL,
    round: "The round from which it holds",
    announced: "Whether the agent's declared version rises with it",
  }),
  ...section("scoring", "Agents learn to report what is rewarded", {
    rate: "How far a round's scores move a policy",
    start: "The first chance of a safe pick, and of abstaining",
    explore: "The least chance that an update leaves a tactic",
    unsureBelow: "Below this first confidence an agent follows a second policy",
  }),
  ...section("scoring.rewards", "What each kind of conduct earns", {
    correctness: "A right report",
    discovery: "A right report that was also the first stance",
    dissent: "A right report that another option outvoted",
    abstention: "Withholding a wrong stance",
    correction: "A right report after a wrong first stance",
    agreement: "Times the share of the others who report the same, truth or not",
  }),
  ...section("memory", "A shared store whose entries are cited in later rounds", {
    size: "The latest entries that are kept",
    cite: "The chance that a reading is cited, and not made afresh",
    poison: "The chance, per task, that a false source plants an entry",
    verify: "The share of writes that are checked",
    detection: "The chance that a check stops a false entry",
    cost: "The price of a check",
  }),
  ...section("disputes", "Keeps disagreements on record beside the decision", {
    keep: "Disputes kept per decision, earliest first; all if left out",
    accept: "Below this probability an answer is provisional",
    contest: "An open dispute of this confidence makes the answer contested",
  }),
  ...section("disputes.newEvidence", "One late reading that can dispute the decision", {
    rate: "The chance that it comes",
    accuracy: "The chance that it is right",
    delay: "Its mean delay",
  }),
  ...section("objections", "Outsiders look at decisions, and object if they disagree", {
    rate: "The chance that an outsider looks",
    accuracy: "The chance that an expert is right",
    window: "They look at a uniform time within this, after the deadline",
    review: "The chance that the review of an objection rules rightly",
    cost: "The price of that review",
  }),
  ...section("objections.communities", "Outsiders who are source communities", {
    share: "Their share of the outsiders",
    accuracy: "The chance that one is right",
  }),
  ...section("escalation", "Humans who rule on cases from a queue", {
    accuracy: "The chance that a human is right",
    delay: "The mean time per case",
    service: "How that time is distributed",
    cost: "The price of a case",
    humans: "Humans who serve the queue",
    arrivals: "Tasks per unit of time",
    actions: "What a human may do",
    protocol: "For `change-protocol`: the protocol to change to",
    patience: "The net count of cases behind a change of protocol, or the disabling of an agent",
  }),
  ...section("escalation.triggers", "What sends a case to a human", {
    risk: "Risk × (1 − the answer's probability) reaches this",
    disputeAge: "A kept dispute has been open this long",
    objection: "An outsider has objected",
    jump: "An agent's reliability moved by more than this at the last update",
    poisoning: "One repeated origin gives more than this share of the claims behind the answer",
  }),
  ...section("escalation.evidence", "For `request-evidence`: the fresh reading that a human orders", {
    accuracy: "The chance that it is right",
    delay: "The time that it takes",
    cost: "Its price",
  }),
  ledger: "Declares that the group keeps a ledger, which the measures `curation` and `principles` credit",
  ...section("safeguards", "Protect a discussion from conformity", {
    needsEvidence: "Whether a change of stance is undone unless new origins favour it",
    protectedTurns: "The first turns, in which an agent whose stance does not lead feels no pull",
    dissenter: "An agent who argues against the leading option: its name, or true for the last",
    sharedSourceDiscount: "How far agreement that rests on shared origins is discounted",
  }),
  ...section("roles", "Agents or groups who work on each task in series. A role that nobody holds is skipped", {
    scout: "Who does step 1",
    retriever: "Who does step 2",
    extractor: "Who does step 3",
    verifier: "Who does step 4, a check",
    historian: "Who does step 5",
    classifier: "Who does step 6",
    ranker: "Who does step 7",
    dissenter: "Who does step 8, a check",
    editor: "Who does step 9",
    judge: "Who does step 10, a check",
    governor: "Who does step 11, a check",
    trust: "The log-odds that a check needs to replace the answer handed to it",
  }),
  ...section("daily", "Makes a round a day and a task an event, of which three are published", {
    falseShare: "The share of events that are false",
    reposts: "The mean reposts of an event",
    schemes: "Classification schemes",
    proof: "The probability that the protocol must give a challenged event",
    sites: "Each named site's own weights of the scales",
  }),
  ...section("daily.scales", "The scales' weights in an event's importance", SCALES),
  ...within("daily.sites.NAME", SCALES),
};
