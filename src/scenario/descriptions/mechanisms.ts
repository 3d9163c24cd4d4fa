import { type Descriptions, section } from "./table.js";

const TWIN_SPREAD = {
  level: "In both twins' level",
  effect: "In the gap between the twins",
};

export const MECHANISM_KEYS: Descriptions = {
  ...section("adaptation", "How the authors of false claims learn to pass the gates, from round to round", {
    strategy: "`mimic` moves toward the sound claims' features, and `climb` toward those of false claims that passed",
    rate: "How fast they learn",
    budget: "The attackers' effort, which multiplies `rate`",
    observed: "The most verdicts that they see in a round; all if left out",
    from: "The first round that they learn from",
  }),
  ...section("twins", "Matched pairs of a sound and a false claim, put through the gates", {
    count: "Pairs in a task",
    library: "Pairs in the replicate's library, which tasks reuse",
    matched: "Features whose draws the twins share",
    matching: "The share of those features' gap that is removed",
  }),
  ...section("twins.pairSd", "Spreads that last for a pair, added to every declared feature", TWIN_SPREAD),
  ...section("twins.taskSd", "Spreads that last for a task, added to every declared feature", TWIN_SPREAD),
  ...section("variants", "Random changes of prompt, temperature and order, drawn for each replicate", {
    abilitySd: "The spread of a log-normal factor on each agent's ability",
    noise: "The largest spread of extra noise in the signals, of which the agents do not know",
    shuffle: "Whether the agents enter in a random order",
  }),
  ...section("wording", "How claims are worded. Only surface diversity reads it", {
    paraphrase: "How far a claim's wording strays from its origin's",
  }),
  ...section("agenda", "Which sub-questions may be raised", {
    subQuestions: "Sub-questions of a task. Each origin belongs to one",
    coverage: "The share of them on the agenda. A claim on another is not admitted",
  }),
  channels: "For the measure `fidelity`: the prestige that an author has in each named channel",
  ...section("bookkeeping", "What the record loses", {
    lostSources: "The chance that a claim's origin is not on record",
    lostEdits: "The chance that the author of a change of stance is not on record",
    lostReasons: "The chance that the reason for an exclusion is not on record",
  }),
  ...section("absorption", "Sound claims that are read become shared knowledge", {
    topics: "Topics in each domain's pool",
    chance: "The chance that a sound claim which the comparator read makes its topic shared",
    claritySd: "The spread of the topics' log clarity",
    renewal: "The chance that a topic gives way to a fresh one after a round",
  }),
  ...section("chilling", "Authors whose claims are blocked voice fewer", {
    chill: "The share of its voice that an agent loses in a round if none of its sound claims is read",
    recovery: "How far public revivals bring the voice back",
  }),
  ...section("dormancy", "Blocked claims are kept, and can wake", {
    wakeOn: "What wakes a claim",
    confidence: "For `confidence`: claims wake when the decision's probability is below this",
    appeal: "For `appeal`: the chance that the author of a claim against the decision appeals",
    evidenceTime: "For `new-evidence`: the mean time until a fresh reading comes",
    time: "The mean time that waking takes",
    upkeep: "The cost of keeping a claim, on the scale of the loss",
    wakeCost: "The cost of waking one, on the scale of the loss",
    publish: "Whether revivals are public, and so undo chilling",
  }),
  ...section("sentinels", "Pairs of claims of known truth, shown to the gates to watch them", {
    count: "Pairs shown in a task",
    library: "Pairs in stock",
    rotation: "The share of the library, oldest first, that is replaced after each round",
    lag: "The further rounds that truth takes to come out",
    mismatch: "An extra gap between the library's twins, on every declared feature",
    vaccination: "The chance that one showing teaches the operator a pair",
  }),
  ...section("probes[]", "Interventions that tell the causes of a decline apart", {
    round: "The round in which it is made",
    kind: "Fresh topics, fresh members, public revivals, or fresh features at the gates",
    features: "For `criterion`: the features replaced; the gates' own if left out",
  }),
  ...section("copies", "Logs in which evidence is repeated, for the measure `copies`", {
    statements: "How often each reading is stated, with its origin shown",
    declaration: "The share of each agent's `copyWeight` that telling it about copies removes",
    overreach: "Under a declaration: the chance that a reading which agrees with an earlier one is taken for a copy",
    cost: "The price of one more reading, for the stopping rule",
  }),
  ...section("copies.documents", "Further copies of each reading, by kind", {
    duplicate: "Duplicates of each reading",
    republication: "Republications of each reading",
    summary: "Summaries of each reading",
  }),
  ...section(
    "copies.recognition",
    "The chance that a document's origin is recognised. Otherwise it counts as a new origin",
    {
      duplicate: "That chance for a duplicate",
      republication: "That chance for a republication",
      summary: "That chance for a summary",
    },
  ),
};
