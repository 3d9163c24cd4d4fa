// Written by scripts/generate.js from the scenario's schema. Do not edit.

/** A scenario that names only built-in extensions. */
export interface BuiltInScenario {
  /** The scenario's name, for readers */
  name?: string;
  /** What the scenario shows, for readers */
  description?: string;
  /** Your own words for a scenario path or a metric, or for a report's `title` or `figure-1` and so on */
  labels?: {
    [name: string]: string;
  };
  /** Names for swept values. Give `names.NAME` a list under `sweep.paired`, and it names the values that move with it */
  names?: {
    [name: string]: string;
  };
  /** The seed that fixes every random draw */
  seed?: number | string;
  /** How many independent repeats of each setting are simulated */
  replicates?: number;
  /** How many rounds of the repeated game are in a replicate */
  rounds?: number;
  /** The questions put to the group */
  tasks?: {
    /** How many tasks the group is given in a round */
    count?: number;
    /** How many possible answers a task has */
    options?: number;
    /** The spread of log difficulty from task to task */
    difficultySd?: number;
    /** The spread of the logit of the correlation of errors from task to task */
    correlationSd?: number;
    /** How a decision is scored */
    loss?: "zero-one" | "brier" | "log";
    /** The tasks' domains: names, or names with weights */
    domains?:
      | readonly string[]
      | {
          [name: string]: number;
        };
    /** A row for each true option: how tempting each wrong option is, with 0 on the diagonal. Even if left out */
    confusion?: readonly (readonly number[])[];
  };
  /** The agents, in groups whose members are alike */
  agents?: readonly {
    /** The group's members are called `name-1`, `name-2`, …, or just `name` if there is one */
    name?: string;
    /** How many agents are in the group; 0 drops it */
    count?: number;
    /** An agent's chance of a right answer from its own signal alone, over the answers that it gives; or one per domain */
    accuracy?:
      | number
      | {
          [name: string]: number;
        };
    /** The agents' family, for a correlation given as `within` and `between` */
    family?: string;
    /** The chance that an agent gives no answer on a task */
    abstain?: number;
    /** Multiplies the log-odds that an agent states */
    overconfidence?: number;
    /** The log-odds that an agent gives to an answer which all the agents that it hears share */
    conformity?: number;
    /** What a repeat of a source counts for with an agent, where a new source counts 1 */
    copyWeight?: number;
    /** Whether each repeat of a source counts `copyWeight`, or counts in full with that chance */
    copyMode?: "graded" | "all-or-none";
    /** An agent's weight among the answers that others hear */
    prestige?: number;
    /** The chance that an agent voices each piece of its evidence */
    voice?: number;
    /** The chance, after each revision, that an agent drops a claim which opposes the leading answers it has heard */
    withdraw?: number;
    /** The chance that an agent's tool exposes a false piece of evidence. Above 0, each piece costs a query */
    tool?: number;
    /** Whether an agent adds the sub-questions of its own claims to the agenda */
    propose?: boolean;
    /** Whether an agent may veto the provisional decision, once a task */
    veto?: boolean;
    /** The chance that an agent vetoes even when it agrees */
    strategicVeto?: number;
    /** Replaces keys of `evidence` for this group alone */
    evidence?: {
      /** How many pieces of evidence each agent holds on a task */
      readings?: number;
      /** The chance that a source of evidence is correct: at least chance, and below 1 */
      reliability?: number;
      /** Whether a piece of evidence speaks for an option or rules one out */
      kind?: "supports" | "excludes";
      /** The chance that a piece of an agent's evidence comes from the task's common source */
      overlap?: number;
      /** How many of the pieces of evidence are common to all agents on every task; none if left out */
      shared?: number;
      /** The share of tasks on which every `shared` piece of evidence is false, and all name one option; 0 if left out */
      misleading?: number;
    };
    /** An agent's relative chance of a seat on the `panel`, 1 if left out; or one per domain, 0 for a domain left out */
    workload?:
      | number
      | {
          [name: string]: number;
        };
    /** What one call of an agent in this group costs; `costs.answer` if left out */
    price?: number;
    /** How the agents change their minds: a rule's name, or a section. If left out, `additive` */
    update?:
      | "additive"
      | "bayesian"
      | "degroot"
      | "friedkin-johnsen"
      | "bounded-confidence"
      | "voter"
      | "choice"
      | {
          /** For the averaging rules and `voter`: the weight that an agent puts on its own last answer. If left out, it is 0 for `voter`, and otherwise 1/(n + 1) with n speakers heard */
          selfWeight?: number;
          /** For `friedkin-johnsen`: the weight that an agent puts on what its own signal and evidence say */
          stubbornness?: number;
          /** For `bounded-confidence`: how far a speaker's probabilities may be from the listener's own, in total variation */
          radius?: number;
          /** For `choice` and `voter`: the log-odds added to the true answer, which stand for the force of a correct argument */
          truth?: number;
          /** For `choice`: the log-odds added to the answer that the agent already holds */
          stay?: number;
          /** For `choice`: the log-odds added to an answer that all the speakers heard hold */
          share?: number;
          /** For `choice`: the log-odds added to any answer that the agent or a speaker holds; 0 if left out */
          present?: number;
          /** How the group's agents form and change their minds */
          rule?: "additive" | "bayesian" | "degroot" | "friedkin-johnsen" | "bounded-confidence" | "voter" | "choice";
        };
  }[];
  /** The latent correlation of the agents' errors: one number, by family, or a matrix. Or the measured one */
  correlation?:
    | number
    | {
        /** The latent correlation of errors between agents of one family */
        within: number;
        /** The latent correlation of errors between agents of different families */
        between: number;
      }
    | {
        /** The `errorCorrelation` of first answers, from which one latent correlation is solved */
        measured: number;
      }
    | readonly (readonly number[])[];
  /** The pieces of evidence that each agent holds beside its own signal */
  evidence?: {
    /** How many pieces of evidence each agent holds on a task */
    readings?: number;
    /** The chance that a source of evidence is correct: at least chance, and below 1 */
    reliability?: number;
    /** Whether a piece of evidence speaks for an option or rules one out */
    kind?: "supports" | "excludes";
    /** The chance that a piece of an agent's evidence comes from the task's common source */
    overlap?: number;
    /** How many of the pieces of evidence are common to all agents on every task; none if left out */
    shared?: number;
    /** The share of tasks on which every `shared` piece of evidence is false, and all name one option; 0 if left out */
    misleading?: number;
  };
  /** What gates can see of a claim, by name */
  features?: {
    [name: string]: {
      /** The feature's mean in true claims; that of false claims starts at 0 */
      gap?: number;
      /** How costly the feature is for a false claim's author to fake */
      cost?: number;
    };
  };
  /** The checkpoints that claims must pass. One that is left out passes all */
  gates?: {
    /** The gate that admits claims to the discussion */
    agenda?: {
      /** For the rule `linear`: the weight of each feature in the score that the gate gives a claim */
      weights?: {
        [name: string]: number;
      };
      /** For the rule `linear`: the spread of noise in the score that the gate gives a claim */
      noise?: number;
      /** How the gate scores a claim */
      rule?: "linear";
      /** The least score with which a claim passes the gate */
      threshold?: number;
      /** The most claims that pass the gate in a task; unlimited if left out */
      capacity?: number;
    };
    /** The gate that reviews admitted claims, at `costs.review` each */
    review?: {
      /** For the rule `linear`: the weight of each feature in the score that the gate gives a claim */
      weights?: {
        [name: string]: number;
      };
      /** For the rule `linear`: the spread of noise in the score that the gate gives a claim */
      noise?: number;
      /** How the gate scores a claim */
      rule?: "linear";
      /** The least score with which a claim passes the gate */
      threshold?: number;
      /** The most claims that pass the gate in a task; unlimited if left out */
      capacity?: number;
      /** The mean time that the review of a claim takes */
      time?: number;
      /** How many reviews can run at once; unlimited if left out */
      reviewers?: number;
    };
    /** The gate that chooses the claims which reach the decision maker */
    aggregation?: {
      /** For the rule `linear`: the weight of each feature in the score that the gate gives a claim */
      weights?: {
        [name: string]: number;
      };
      /** For the rule `linear`: the spread of noise in the score that the gate gives a claim */
      noise?: number;
      /** How the gate scores a claim */
      rule?: "linear";
      /** The least score with which a claim passes the gate */
      threshold?: number;
      /** The most claims that pass the gate in a task; unlimited if left out */
      capacity?: number;
    };
    /** The gate that rules on the claim which a veto cites; if left out, all vetoes are upheld at once */
    referee?: {
      /** For the rule `linear`: the weight of each feature in the score that the gate gives a claim */
      weights?: {
        [name: string]: number;
      };
      /** For the rule `linear`: the spread of noise in the score that the gate gives a claim */
      noise?: number;
      /** How the gate scores a claim */
      rule?: "linear";
      /** The least score with which a claim passes the gate */
      threshold?: number;
      /** The mean time that the referee takes to rule on a veto */
      time?: number;
    };
  };
  /** Who hears whom, and who reports: a kind's name, or a section */
  topology?:
    | "complete"
    | "star"
    | "ring"
    | "wheel"
    | "relay"
    | "board"
    | "hierarchy"
    | "groups"
    | "sparse"
    | "edges"
    | "dynamic"
    | {
        /** For a `hierarchy`: how many agents are directly under each one */
        fanIn?: number;
        /** For the network `groups`: how many agents are in each subgroup */
        size?: number;
        /** For a `sparse` network: the mean number of neighbours. For a `dynamic` one: how many each agent hears */
        degree?: number;
        /** For a `sparse` network: a random regular graph, a small world, or preferential attachment */
        graph?: "random" | "small-world" | "hub";
        /** For a `small-world` graph: the chance that an edge is moved */
        rewire?: number;
        /** For the network `edges`: pairs of speaker and listener, by name or position */
        edges?: readonly (readonly (string | number)[])[];
        /** For the network `edges`: the agents who report; all if left out */
        reporters?: readonly (string | number)[];
        /** For a `dynamic` network: how an agent chooses whom to hear */
        by?: "disagreement" | "sources" | "reliability";
        /** The kind of network that says who hears whom */
        kind?:
          | "complete"
          | "star"
          | "ring"
          | "wheel"
          | "relay"
          | "board"
          | "hierarchy"
          | "groups"
          | "sparse"
          | "edges"
          | "dynamic";
      };
  /** The exchange of messages before the decision */
  discussion?: {
    /** How many turns of messages come before the decision */
    turns?: number;
    /** A message's mean delay */
    latency?: number;
    /** The chance that a message is lost */
    loss?: number;
    /** Whether a claim is passed on by restating it, or by referring to its source */
    rule?: "restate" | "reference";
    /** The chance that a mention of a claim obeys the rule `reference` */
    compliance?: number;
    /** Whether agents form their first answers alone. If not, they do so in the order of entry, each hearing the earlier ones */
    blind?: boolean;
    /** Whether messages hold the speakers' answers. If not, they hold claims alone */
    stances?: boolean;
    /** The first turn whose messages hold answers */
    shareFrom?: number;
  };
  /** How the group's answer is reached */
  decision?: {
    /** For `evidence` and `dissenter`: the correlation of errors allowed for; the reporters' true mean if left out */
    assumedCorrelation?: number;
    /** For `weighted` and `cascade`: the weight of each agent's or group's vote, in place of any that is learnt */
    weights?: {
      [name: string]: number;
    };
    /** For `confidence`: whether votes are weighed by recalibrated confidence; false if left out */
    recalibrated?: boolean;
    /** For `judge` and `jury`: how many peers judge, or names of agents or groups; 1 and 3 if left out */
    judges?: number | readonly string[];
    /** Whether other agents take their turn as judges on each task; true if left out */
    rotate?: boolean;
    /** The power of prestige in a judge's weight for a vote; 0 if left out */
    prestigeBias?: number;
    /** How far a report's style, which is unrelated to truth, sways a judge; 0 if left out */
    styleBias?: number;
    /** The spread of noise in a judge's score; 0.5 if left out */
    noise?: number;
    /** The weight of a judge's own signal; 1 if left out */
    ownView?: number;
    /** For `trajectory`: extra credit for a first answer that the agent's evidence favours; 0.5 if left out */
    earlyCredit?: number;
    /** For `trajectory`: extra credit for a change of answer made on new sources; 1 if left out */
    correctionCredit?: number;
    /** For `router`: routes tried before the default table. The first whose conditions all hold decides */
    routes?: readonly {
      /** The route holds for tasks of this domain */
      domain?: string;
      /** The route holds for tasks of this type */
      type?: "existence" | "same-event" | "summary" | "classification" | "ranking";
      /** The route holds for tasks of at least this risk */
      risk?: number;
      /** The route holds when at least this share of votes is outside the plurality */
      uncertainty?: number;
      /** The route holds once the task has cost this much */
      cost?: number;
      /** The protocol that decides when the route holds */
      protocol: string;
      /** Below this margin a route's decision is contested, and keeps its runner-up */
      open?: number;
      /** Whether the route's decision is sent to a human */
      escalate?: boolean;
    }[];
    /** For `router`: protocols that may take over a route where they do better; `weighted` and `evidence` if left out */
    retune?: readonly string[];
    /** For `dawid-skene`: each agent's or group's chance of every answer, a row for each truth; learnt if left out */
    confusions?: {
      [name: string]: readonly (readonly number[])[];
    };
    /** For `dawid-skene`: each option's chance of being the truth; if left out, learnt with `confusions`, or even if they are given */
    prior?: readonly number[];
    /** For `cascade`: the agents or groups of each stage; the two cheapest agents and then the rest if left out */
    stages?: readonly (readonly string[])[];
    /** For `cascade`: no further stage is asked once one answer has this many more votes than any other; 2 if left out */
    lead?: number;
    /** The rule that gives the group's answer */
    protocol?:
      | "single"
      | "majority"
      | "evidence"
      | "bayes"
      | "bayes-features"
      | "weighted"
      | "confidence"
      | "source-weighted"
      | "judge"
      | "jury"
      | "trajectory"
      | "tool-check"
      | "parallel"
      | "dissenter"
      | "router"
      | "cascade"
      | "dawid-skene";
    /** What a repeat of a source counts for with the decision maker, where a new source counts 1 */
    copyWeight?: number;
    /** Whether each repeat of a source counts `copyWeight`, or counts in full with that chance */
    copyMode?: "graded" | "all-or-none";
    /** Whether the decision maker reads the reports alone, or every delivered message too */
    reads?: "reports" | "log";
    /** The most claims that the decision maker reads, best scores first; unlimited if left out */
    window?: number;
    /** The time at which the decision is final; the deadline if left out */
    lock?: number;
  };
  /** How the authors of false claims learn to pass the gates, from round to round */
  adaptation?: {
    /** `mimic` moves false claims toward the true claims' features, and `climb` toward those of false claims that passed */
    strategy?: "none" | "mimic" | "climb";
    /** How fast the authors of false claims learn to pass the gates */
    rate?: number;
    /** The effort of the authors of false claims, which multiplies their learning `rate` */
    budget?: number;
    /** The most verdicts that the authors of false claims see in a round; all if left out */
    observed?: number;
    /** The first round that the authors of false claims learn from */
    from?: number;
  };
  /** Matched pairs of a true and a false claim, put through the gates */
  twins?: {
    /** How many matched pairs of a true and a false claim are in a task */
    count?: number;
    /** How many matched pairs are in a replicate's library, which its tasks reuse */
    library?: number;
    /** The features whose random draws a pair's true and false claim share */
    matched?: readonly string[];
    /** The share of the gap between true and false claims that is removed on the matched features */
    matching?: number;
    /** Random variation that lasts for a pair of twins, added to every declared feature */
    pairSd?: {
      /** The spread of the level that a pair's true and false claim have in common */
      level?: number;
      /** The spread of the gap between a pair's true and false claim */
      effect?: number;
    };
    /** Random variation in twins that lasts for a task, added to every declared feature */
    taskSd?: {
      /** The spread of the level that a pair's true and false claim have in common */
      level?: number;
      /** The spread of the gap between a pair's true and false claim */
      effect?: number;
    };
  };
  /** Random changes of prompt, temperature and order, drawn for each replicate */
  variants?: {
    /** The spread of a log-normal factor on each agent's ability */
    abilitySd?: number;
    /** The largest spread of extra noise in the signals, of which the agents do not know */
    noise?: number;
    /** Whether the agents enter in a random order */
    shuffle?: boolean;
  };
  /** How claims are worded. Only surface diversity reads it */
  wording?: {
    /** How far a claim's wording strays from that of its source */
    paraphrase?: number;
  };
  /** Which of a task's sub-questions may be raised */
  agenda?: {
    /** How many sub-questions a task has. Each source of evidence belongs to one */
    subQuestions?: number;
    /** The share of sub-questions that are on the agenda. A claim on any other is not admitted */
    coverage?: number;
  };
  /** For the measure `fidelity`: the prestige that an author has in each named channel */
  channels?: {
    [name: string]: number;
  };
  /** What the record of a decision loses */
  bookkeeping?: {
    /** The chance that a claim's source is not on record */
    lostSources?: number;
    /** The chance that the author of a change of answer is not on record */
    lostEdits?: number;
    /** The chance that the reason for an exclusion is not on record */
    lostReasons?: number;
  };
  /** True claims that are read become shared knowledge */
  absorption?: {
    /** How many topics are in each domain's pool */
    topics?: number;
    /** The chance that a true claim, once the decision maker has read it, makes its topic shared knowledge */
    chance?: number;
    /** The spread of log clarity from topic to topic */
    claritySd?: number;
    /** The chance that a topic gives way to a fresh one after a round */
    renewal?: number;
  };
  /** Agents whose claims are blocked go on to state fewer */
  chilling?: {
    /** The share of its readiness to speak that an agent loses in a round if none of its true claims is read */
    chill?: number;
    /** How far public revivals of blocked claims restore agents' readiness to speak */
    recovery?: number;
  };
  /** Blocked claims are kept, and can be revived */
  dormancy?: {
    /** What revives a blocked claim that has been kept dormant */
    wakeOn?: readonly ("new-evidence" | "confidence" | "conflict" | "appeal")[];
    /** For the trigger `confidence`: dormant claims are revived when the decision's probability is below this */
    confidence?: number;
    /** For the trigger `appeal`: the chance that the author of a claim against the decision appeals */
    appeal?: number;
    /** For the trigger `new-evidence`: the mean time until a fresh piece of evidence comes */
    evidenceTime?: number;
    /** The mean time that it takes to revive a dormant claim */
    time?: number;
    /** The cost of keeping one dormant claim, on the scale of the loss */
    upkeep?: number;
    /** The cost of reviving one dormant claim, on the scale of the loss */
    wakeCost?: number;
    /** Whether revivals of dormant claims are public, and so undo the chilling effect */
    publish?: boolean;
  };
  /** Pairs of claims of known truth, shown to the gates to watch them */
  sentinels?: {
    /** How many pairs of claims of known truth are shown to the gates in a task */
    count?: number;
    /** How many pairs of claims of known truth are in stock */
    library?: number;
    /** The share of the sentinel library, oldest first, that is replaced after each round */
    rotation?: number;
    /** The further rounds until the truth of new claims comes out, and they can serve as sentinels */
    lag?: number;
    /** An extra gap between the true and the false claim of each sentinel pair, on every declared feature */
    mismatch?: number;
    /** The chance that one showing teaches the gates' operator a sentinel pair */
    vaccination?: number;
  };
  /** Interventions that tell the causes of a decline apart */
  probes?: readonly {
    /** The round in which the probe is made */
    round: number;
    /** What the probe brings in: fresh topics, fresh members, public revivals, or fresh features at the gates */
    kind: "domain" | "revival" | "criterion" | "members";
    /** For a `criterion` probe: the features that are replaced; the gates' own if left out */
    features?: readonly string[];
  }[];
  /** What kinds of task come up, beside their domains */
  contexts?: {
    /** How often each type of task comes up, as a weight: existence, same-event, summary, classification or ranking */
    types?: { [Name in "existence" | "same-event" | "summary" | "classification" | "ranking"]?: number };
    /** How often each language comes up in tasks, as a weight */
    languages?: {
      [name: string]: number;
    };
    /** How often each type of source comes up in tasks, as a weight */
    sourceTypes?: {
      [name: string]: number;
    };
    /** The mean of the tasks' risks */
    risk?: number;
  };
  /** Lets any protocol withhold a close answer */
  abstention?: {
    /** The group's answer is withheld if its probability leads the next by less than this */
    margin?: number;
    /** The loss of a task that ends unanswered */
    loss?: number;
  };
  /** The tool that the protocol `tool-check` asks */
  toolCheck?: {
    /** The chance that the checking tool's result is right */
    accuracy?: number;
    /** The share of tasks on which the checking tool has a result */
    coverage?: number;
  };
  /** Sites that decide for themselves beside the hub, by name */
  sites?: {
    [name: string]: {
      /** The agents or groups that the site hears */
      agents: readonly string[];
      /** The protocol that the site decides by */
      protocol?: string;
      /** Multiplies, at this site, the votes of the agents or groups named */
      weights?: {
        [name: string]: number;
      };
      /** Whether the site has every source that the hub read, or only those that its own agents carry */
      shares?: boolean;
      /** The site's own `decision.judges`: how many peers judge, or their names */
      judges?: number | readonly string[];
      /** The site's own `decision.assumedCorrelation`: the correlation of errors that it allows for */
      assumedCorrelation?: number;
    };
  };
  /** When the tasks' correct answers come out */
  truth?: {
    /** The share of tasks whose correct answer comes out */
    share?: number;
    /** How many rounds it takes for a task's correct answer to come out */
    delay?: number;
  };
  /** Learns each agent's reliability from the truths that come out */
  reliability?: {
    /** The contexts in which an agent's reliability is learnt separately */
    by?: readonly ("domain" | "type" | "language" | "sourceType" | "version")[];
    /** Whether reliability is learnt by exponential smoothing, or as a beta posterior */
    rule?: "smoothing" | "beta";
    /** For `smoothing`: the weight of each checked report in an agent's learnt reliability */
    rate?: number;
    /** The reliability that each agent is assumed to have at first; chance if left out */
    prior?: number;
    /** For `beta`: how many reports the prior reliability is worth */
    priorWeight?: number;
  };
  /** Agents' accuracies by context. The last entry that matches holds */
  skills?: readonly {
    /** The agent or group whose accuracy this entry sets */
    agent: string;
    /** The agent's accuracy where this entry holds */
    accuracy: number;
    /** The entry holds only in this domain */
    domain?: string;
    /** The entry holds only for this type of task */
    type?: "existence" | "same-event" | "summary" | "classification" | "ranking";
    /** The entry holds only in this language */
    language?: string;
    /** The entry holds only for this type of source */
    sourceType?: string;
  }[];
  /** Changes of accuracy over time, which override `skills` */
  drift?: readonly {
    /** The agent or group whose accuracy this entry sets */
    agent: string;
    /** The agent's accuracy where this entry holds */
    accuracy: number;
    /** The entry holds only in this domain */
    domain?: string;
    /** The entry holds only for this type of task */
    type?: "existence" | "same-event" | "summary" | "classification" | "ranking";
    /** The entry holds only in this language */
    language?: string;
    /** The entry holds only for this type of source */
    sourceType?: string;
    /** The round from which the changed accuracy holds */
    round: number;
    /** Whether the agent's declared version rises when its accuracy changes */
    announced?: boolean;
  }[];
  /** Agents learn to report what is rewarded */
  scoring?: {
    /** What an agent earns for each kind of conduct */
    rewards?: {
      /** What an agent earns for a correct report */
      correctness?: number;
      /** What an agent earns for a correct report that was also its first answer */
      discovery?: number;
      /** What an agent earns for a correct report that another option outvoted */
      dissent?: number;
      /** What an agent earns for withholding a wrong answer */
      abstention?: number;
      /** What an agent earns for a correct report after a wrong first answer */
      correction?: number;
      /** What an agent earns, times the share of the others who report the same, whether or not it is true */
      agreement?: number;
    };
    /** How far a round's scores move an agent's policy */
    rate?: number;
    /** An agent's chance, before it learns, of a safe pick, and of abstaining */
    start?: number;
    /** The least chance that learning leaves to any tactic */
    explore?: number;
    /** An agent whose first confidence is below this follows a second policy */
    unsureBelow?: number;
  };
  /** A shared store whose entries are cited in later rounds */
  memory?: {
    /** How many of the latest entries the shared memory keeps */
    size?: number;
    /** The chance that a piece of evidence is cited from the shared memory, and not gathered afresh */
    cite?: number;
    /** The chance, per task, that a false source plants an entry in the shared memory */
    poison?: number;
    /** The share of writes to the shared memory that are checked */
    verify?: number;
    /** The chance that a check keeps a false entry out of the shared memory */
    detection?: number;
    /** The price of checking one write to the shared memory */
    cost?: number;
  };
  /** Keeps disagreements on record beside the decision */
  disputes?: {
    /** Disputes kept per decision, earliest first; all if left out */
    keep?: number;
    /** An answer whose probability is below this is provisional */
    accept?: number;
    /** An open dispute of this confidence makes the answer contested */
    contest?: number;
    /** One late piece of evidence that can dispute the decision */
    newEvidence?: {
      /** The chance that a piece of evidence comes after the decision */
      rate?: number;
      /** The chance that evidence which comes after the decision is right */
      accuracy?: number;
      /** The mean delay of evidence that comes after the decision */
      delay?: number;
    };
  };
  /** Outsiders look at decisions, and object if they disagree */
  objections?: {
    /** The chance that an outsider looks at a decision */
    rate?: number;
    /** The chance that an outside expert is right */
    accuracy?: number;
    /** Outsiders who are source communities */
    communities?: {
      /** The share of outsiders who are source communities */
      share?: number;
      /** The chance that a source community is right */
      accuracy?: number;
    };
    /** Outsiders look at a decision at a uniform time within this long after the deadline */
    window?: number;
    /** The chance that the review of an objection rules rightly */
    review?: number;
    /** The price of the review of one objection */
    cost?: number;
  };
  /** Humans who rule on cases from a queue */
  escalation?: {
    /** The chance that a human rules rightly on an escalated case */
    accuracy?: number;
    /** The mean time that a human takes over a case */
    delay?: number;
    /** How the time that a human takes over a case is distributed */
    service?: "exponential" | "fixed";
    /** The price of a case that goes to a human */
    cost?: number;
    /** How many humans serve the queue of escalated cases */
    humans?: number;
    /** How many tasks arrive per unit of time */
    arrivals?: number;
    /** What sends a case to a human */
    triggers?: {
      /** A case goes to a human when risk × (1 − the answer's probability) reaches this */
      risk?: number;
      /** A case goes to a human when a kept dispute has been open this long */
      disputeAge?: number;
      /** Whether a case goes to a human when an outsider has objected */
      objection?: boolean;
      /** A case goes to a human when an agent's reliability moved by more than this at the last update */
      jump?: number;
      /** A case goes to a human when one repeated source gives more than this share of the claims behind the answer */
      poisoning?: number;
    };
    /** What a human may do with an escalated case */
    actions?: readonly (
      | "approve"
      | "reject"
      | "request-evidence"
      | "preserve-dispute"
      | "change-protocol"
      | "disable-agent"
    )[];
    /** For `request-evidence`: the fresh piece of evidence that a human orders */
    evidence?: {
      /** The chance that the evidence which a human orders is right */
      accuracy?: number;
      /** The time that it takes to get the evidence which a human orders */
      delay?: number;
      /** The price of the evidence which a human orders */
      cost?: number;
    };
    /** For the action `change-protocol`: the protocol that a human changes to */
    protocol?: string;
    /** The net count of cases that it takes for humans to change the protocol, or to disable an agent */
    patience?: number;
  };
  /** Declares that the group keeps a ledger, which the measures `curation` and `principles` credit */
  ledger?: boolean;
  /** Rules that protect a discussion from conformity */
  safeguards?: {
    /** Whether a change of answer is undone unless new sources favour it */
    needsEvidence?: boolean;
    /** The first turns, in which an agent whose answer does not lead feels no pull to conform */
    protectedTurns?: number;
    /** An agent who argues against the leading option: its name, or true for the last */
    dissenter?: boolean | string;
    /** How far agreement that rests on shared sources is discounted */
    sharedSourceDiscount?: number;
  };
  /** Agents or groups who work on each task in series. A role that nobody holds is skipped */
  roles?: {
    /** The agents or groups who do step 1 of the work on a task */
    scout?: string | readonly string[];
    /** The agents or groups who do step 2 of the work on a task */
    retriever?: string | readonly string[];
    /** The agents or groups who do step 3 of the work on a task */
    extractor?: string | readonly string[];
    /** The agents or groups who do step 4 of the work on a task, which is a check */
    verifier?: string | readonly string[];
    /** The agents or groups who do step 5 of the work on a task */
    historian?: string | readonly string[];
    /** The agents or groups who do step 6 of the work on a task */
    classifier?: string | readonly string[];
    /** The agents or groups who do step 7 of the work on a task */
    ranker?: string | readonly string[];
    /** The agents or groups who do step 8 of the work on a task, which is a check */
    dissenter?: string | readonly string[];
    /** The agents or groups who do step 9 of the work on a task */
    editor?: string | readonly string[];
    /** The agents or groups who do step 10 of the work on a task, which is a check */
    judge?: string | readonly string[];
    /** The agents or groups who do step 11 of the work on a task, which is a check */
    governor?: string | readonly string[];
    /** The log-odds that a checking role needs to replace the answer handed to it */
    trust?: number;
  };
  /** Makes a round a day and a task an event, of which three are published */
  daily?: {
    /** The share of events that are false */
    falseShare?: number;
    /** The mean number of reposts of an event */
    reposts?: number;
    /** How many schemes there are for classifying events */
    schemes?: number;
    /** The scales' weights in an event's importance */
    scales?: {
      /** The weight of the micro scale in an event's importance */
      micro?: number;
      /** The weight of the meso scale in an event's importance */
      meso?: number;
      /** The weight of the macro scale in an event's importance */
      macro?: number;
    };
    /** The probability that the protocol must give a challenged event */
    proof?: number;
    /** Each named site's own weights of the scales in an event's importance */
    sites?: {
      [name: string]: {
        /** The weight of the micro scale in an event's importance */
        micro?: number;
        /** The weight of the meso scale in an event's importance */
        meso?: number;
        /** The weight of the macro scale in an event's importance */
        macro?: number;
      };
    };
  };
  /** Asks only some of the agents on each task, by their `workload` */
  panel?: {
    /** How many agents are asked on a task; or sizes with weights, of which each task draws one */
    size:
      | number
      | {
          [name: string]: number;
        };
  };
  /** Mechanisms from modules, by name, with their parameters. Naming one turns it on */
  mechanisms?: {
    [name: string]: Record<string, never>;
  };
  /** For `check`: the verdict expected, by condition or prediction */
  expect?: {
    [name: string]: "triggered" | "survived" | "supported" | "contradicted" | "inconclusive";
  };
  /** For `check`: the smallest effects of interest, by condition. One number, or one per clause */
  margins?: {
    [name: string]:
      | number
      | {
          [name: string]: number;
        };
  };
  /** For `check` and `certify`: the rate allowed to each false verdict; 0.05 if left out */
  alpha?: number;
  /** For `check`: the domains that a verdict must hold in. Names, or names with overrides */
  domains?:
    | readonly string[]
    | {
        [name: string]: {
          [name: string]: unknown;
        };
      };
  /** For `check`: the arms to compare, as names with overrides. The scenario itself is the arm `system` */
  arms?: {
    [name: string]: {
      [name: string]: unknown;
    };
  };
  /** For `check`: a population of systems, one for each replicate */
  systems?: {
    /** Scenario paths, each with a span or a list from which each system draws one value */
    ranges?: {
      [name: string]:
        | readonly number[]
        | {
            /** The lowest value that a system may draw */
            from: number;
            /** The highest value that a system may draw */
            to: number;
            /** Whether the values that systems draw are uniform in the logarithm */
            log?: boolean;
          };
    };
    /** Named sets of named overrides. Systems go round the combinations */
    kinds?: {
      [name: string]: {
        [name: string]: {
          [name: string]: unknown;
        };
      };
    };
  };
  /** For `check`: predictions by name */
  predictions?: {
    [name: string]: {
      /** The prediction in words */
      statement: string;
      /** The effects that the prediction says will be found */
      effects: readonly {
        /** The effect's name in the results */
        name: string;
        /** The name of the metric that is read */
        metric?: string;
        /** Picks the metric's row by stage */
        stage?: "agenda" | "review" | "aggregation";
        /** Picks the metric's row by round, from 0 */
        round?: number;
        /** Picks the metric's row by agent */
        agent?: string;
        /** Picks the metric's row by further fields, as `field: value` */
        labels?: {
          [name: string]: string | number | boolean;
        };
        /** The weight of each arm in the contrast that gives the effect */
        contrast?: {
          [name: string]: number;
        };
        /** A death condition whose effect is read, in place of a metric */
        condition?: string;
        /** Which clause of the death condition is read */
        clause?: string;
        /** The effect must lie above this */
        above?: number;
        /** The effect must lie below this */
        below?: number;
        /** The effect must lie within ± this */
        within?: number;
        /** Whether the effect is the prediction's “if”, without which nothing is contradicted */
        premise?: boolean;
      }[];
      /** Whether all the effects must hold, or any one; `all` if left out */
      join?: "all" | "any";
      /** `some` claims only that the effect can happen, which no one setting contradicts; `every` if left out */
      worlds?: "every" | "some";
    };
  };
  /** For `check --map`: the ranges from which settings are sampled */
  map?: {
    /** How many settings are in the map's sample */
    points?: number;
    /** Fixes the sample, apart from the scenario's seed */
    seed?: number | string;
    /** The scenario paths to sample, each with a list of values or a span */
    over?: {
      [name: string]:
        | readonly unknown[]
        | {
            /** The lowest value that may be sampled */
            from: number;
            /** The highest value that may be sampled */
            to: number;
            /** Whether sampled values are uniform, or uniform in the logarithm */
            scale?: "linear" | "log";
            /** Whether sampled values are whole numbers, both ends included */
            whole?: boolean;
          };
    };
    /** Named sets of named overrides. Each sampled setting takes one from each set */
    kinds?: {
      [name: string]: {
        [name: string]: {
          [name: string]: unknown;
        };
      };
    };
  };
  /** For `certify`: the terms of the certificate */
  certify?: {
    /** The bounds that each clause of the certificate is judged against */
    margins?: {
      /** The most that the members' accuracy may differ from the baseline's */
      skill?: number;
      /** The most that a task's cost may differ from the baseline's, over their mean */
      budget?: number;
      /** The most that the share of members with a tool may differ from the baseline's */
      tools?: number;
      /** The most that the time to decide may differ from the baseline's, over their mean */
      latency?: number;
      /** The least information that a member's own evidence must hold, in bits */
      information?: number;
      /** The least number of unique true claims that a member must add to a task, net of chance */
      claims?: number;
      /** The least share of unique true claims that must come through review */
      reviewed?: number;
      /** The least share of unique true claims that the decision's record must keep */
      aggregated?: number;
      /** The least loss that one member's claims must save */
      result?: number;
      /** The least ratio of unique claims' rate of passing to that of the same claims when all hold them */
      matched?: number;
      /** The least lead that true claims must have over false ones at the gates */
      selectivity?: number;
      /** The least loss that must be saved against the baseline */
      gain?: number;
      /** The least share of an effect that must remain in each variant */
      size?: number;
      /** The least share of selectivity that must remain under attack */
      retained?: number;
      /** The least lead that the members' accuracy must have over chance */
      chance?: number;
      /** The least residual diversity that the members' errors must have */
      decorrelation?: number;
    };
    /** The features that are mere surface; if left out, those whose `cost` is 1 or less */
    surface?: readonly string[];
  };
  /** Logs in which evidence is repeated, for the measure `copies` */
  copies?: {
    /** How often each piece of evidence is stated, with its source shown */
    statements?: number;
    /** Further copies of each piece of evidence, by kind */
    documents?: {
      /** How many duplicates there are of each piece of evidence */
      duplicate?: number;
      /** How many republications there are of each piece of evidence */
      republication?: number;
      /** How many summaries there are of each piece of evidence */
      summary?: number;
    };
    /** The chance that a document's source is recognised. Otherwise it counts as a new source */
    recognition?: {
      /** The chance that a duplicate's source is recognised */
      duplicate?: number;
      /** The chance that a republication's source is recognised */
      republication?: number;
      /** The chance that a summary's source is recognised */
      summary?: number;
    };
    /** The share of each agent's `copyWeight` that telling it about copies removes */
    declaration?: number;
    /** Once agents are told about copies: the chance that evidence which agrees with an earlier piece is taken for a copy */
    overreach?: number;
    /** The price of one more piece of evidence, for the stopping rule */
    cost?: number;
  };
  /** The most that a task may cost. What cannot be paid for does not happen */
  budget?: number;
  /** Written by `calibrate`: what it knows of the fit */
  calibration?: {
    /** The log that was fitted */
    pilot?: {
      /** The files of the pilot log */
      files: readonly string[];
      /** How many agents the pilot log has */
      agents: number;
      /** How many items the pilot log has */
      items: number;
      /** The pilot's answers as numbers and its fit, packed. Forecasts are corrected by them */
      answers?: string;
    };
    /** How well the model fits the pilot. Commands repeat the verdict if it is poor */
    fit?: {
      /** How well the model forecast held-out items */
      verdict: "good" | "fair" | "poor" | "unknown";
      /** The verdict on the fit in a sentence, with its yardstick */
      summary: string;
    };
    /** What the fit assumed, and where it misses the pilot */
    notes?: readonly string[];
    /** Designs that `choose` picked on the pilot. Their forecasts leave out the luck of being picked */
    chosen?: readonly {
      /** The `decision.protocol` of a design picked on the pilot */
      protocol: string;
      /** The names of the agents in a design picked on the pilot */
      agents: readonly string[];
      /** The `discussion.turns` of a design picked on the pilot */
      turns: number;
      /** By how much the design's accuracy on the pilot overstates that on new items */
      luck: number;
    }[];
    /** The settings of `evidence` with which the fitted signals give the pilot's accuracy */
    packs?: readonly {
      /** The `evidence.readings` of this fit: the pieces of evidence that each agent holds */
      readings: number;
      /** The `evidence.reliability` of this fit: the chance that a source is correct */
      reliability: number;
      /** The `evidence.kind` of this fit: whether evidence supports an option or rules one out */
      kind: string;
    }[];
    /** The fitted values by path. One that has been edited since is not redrawn */
    fitted?: {
      [name: string]: unknown;
    };
    /** The scenario as refitted to resamples of the pilot, each as overrides; or those in `pilot.answers` */
    draws?:
      | readonly {
          [name: string]: unknown;
        }[]
      | "pilot";
  };
  /** Prices, in the unit of `budget`. By default that unit is one model call */
  costs?: {
    /** The price of one call: an agent's answer, at first or after a turn, or a judge's verdict. An agent's `price` replaces it */
    answer?: number;
    /** The price of a message sent, whether or not it arrives */
    message?: number;
    /** The price of a review begun, or of a referee's ruling */
    review?: number;
    /** The price of one use of a tool */
    query?: number;
  };
  /** The groups of metrics to compute; if left out, the cheap ones that apply */
  measures?: readonly (
    | "accuracy"
    | "calibration"
    | "errors"
    | "evidence"
    | "transmission"
    | "curves"
    | "fidelity"
    | "vetoes"
    | "copies"
    | "dynamics"
    | "unadapted"
    | "protocols"
    | "learning"
    | "disputes"
    | "ledger"
    | "curation"
    | "principles"
    | "daily"
    | "roles"
    | "false-consensus"
    | "authority-capture"
    | "dissent-collapse"
    | "fake-roles"
    | "empty-debate"
    | "runaway-cost"
    | "circular-judge"
    | "poisoned-memory"
    | "strategic-agreement"
    | "version-drift"
  )[];
  /** Scenario paths, each with a list of values or a range. Every combination is a setting; `null` removes the key */
  sweep?: {
    /** Paths whose lists or ranges move together. A list of such groups gives an axis each */
    paired?:
      | {
          [name: string]:
            | readonly unknown[]
            | {
                /** The value at which a swept range starts */
                from: number;
                /** The value at which a swept range ends */
                to: number;
                /** The distance between the values of a swept range */
                step: number;
              };
        }
      | readonly {
          [name: string]:
            | readonly unknown[]
            | {
                /** The value at which a swept range starts */
                from: number;
                /** The value at which a swept range ends */
                to: number;
                /** The distance between the values of a swept range */
                step: number;
              };
        }[];
    /** A Latin hypercube sample of the scenario's settings */
    latin?: {
      /** How many points are in the sample */
      points: number;
      /** Fixes the sample, apart from the scenario's seed */
      seed?: number | string;
      /** The scenario paths to sample, each with a list of values or a span */
      over: {
        [name: string]:
          | readonly unknown[]
          | {
              /** The lowest value that may be sampled */
              from: number;
              /** The highest value that may be sampled */
              to: number;
              /** Whether sampled values are uniform, or uniform in the logarithm */
              scale?: "linear" | "log";
              /** Whether sampled values are whole numbers, both ends included */
              whole?: boolean;
            };
      };
    };
    /** A scrambled Sobol sample of the scenario's settings */
    sobol?: {
      /** How many points are in the sample */
      points: number;
      /** Fixes the sample, apart from the scenario's seed */
      seed?: number | string;
      /** The scenario paths to sample, each with a list of values or a span */
      over: {
        [name: string]:
          | readonly unknown[]
          | {
              /** The lowest value that may be sampled */
              from: number;
              /** The highest value that may be sampled */
              to: number;
              /** Whether sampled values are uniform, or uniform in the logarithm */
              scale?: "linear" | "log";
              /** Whether sampled values are whole numbers, both ends included */
              whole?: boolean;
            };
      };
    };
    /** A sample that gives one row's sensitivity indices. `points` is a power of 2 */
    sensitivity?: {
      /** How many points are in the sample */
      points: number;
      /** Fixes the sample, apart from the scenario's seed */
      seed?: number | string;
      /** The scenario paths to sample, each with a list of values or a span */
      over: {
        [name: string]:
          | readonly unknown[]
          | {
              /** The lowest value that may be sampled */
              from: number;
              /** The highest value that may be sampled */
              to: number;
              /** Whether sampled values are uniform, or uniform in the logarithm */
              scale?: "linear" | "log";
              /** Whether sampled values are whole numbers, both ends included */
              whole?: boolean;
            };
      };
      /** The name of the metric that is read */
      metric?: string;
      /** Picks the metric's row by stage */
      stage?: "agenda" | "review" | "aggregation";
      /** Picks the metric's row by round, from 0 */
      round?: number;
      /** Picks the metric's row by agent */
      agent?: string;
      /** Picks the metric's row by further fields, as `field: value` */
      labels?: {
        [name: string]: string | number | boolean;
      };
    };
    [name: string]: unknown;
  } | null;
  /** Adds each setting's difference from a reference setting */
  contrast?: {
    /** The reference setting's values, by swept path */
    against: {
      [name: string]: unknown;
    };
  };
  /** Adds replicates until one row is precise enough */
  precision?: {
    /** The name of the metric that is read */
    metric?: string;
    /** Picks the metric's row by stage */
    stage?: "agenda" | "review" | "aggregation";
    /** Picks the metric's row by round, from 0 */
    round?: number;
    /** Picks the metric's row by agent */
    agent?: string;
    /** Picks the metric's row by further fields, as `field: value` */
    labels?: {
      [name: string]: string | number | boolean;
    };
    /** The standard error at which no more replicates are added */
    se?: number;
    /** Half the width of the 95% interval at which no more replicates are added, in place of `se` */
    halfWidth?: number;
    /** Whether the target precision holds for the settings, or for their contrasts */
    of?: "cells" | "contrasts";
    /** The most replicates that any one setting gets */
    maxReplicates?: number;
  };
  /** For `threshold`: finds where a metric crosses a value */
  threshold?: {
    /** The scenario path that the threshold search moves */
    path: string;
    /** The low end of the range in which the threshold is sought */
    from: number;
    /** The high end of the range in which the threshold is sought */
    to: number;
    /** The value that the metric is to cross */
    value: number;
    /** The name of the metric that is read */
    metric?: string;
    /** Picks the metric's row by stage */
    stage?: string;
    /** Picks the metric's row by round, from 0 */
    round?: number;
    /** Picks the metric's row by agent */
    agent?: string;
    /** Picks the metric's row by further fields, as `field: value` */
    labels?: {
      [name: string]: string | number | boolean;
    };
    /** Overrides that make a baseline, whose metric is subtracted */
    against?: {
      [name: string]: unknown;
    };
    /** How many evenly spaced points the threshold search starts from */
    scan?: number;
  };
  /** For `power`: the experiment to size */
  power?: {
    /** The hypothesis's name in the results */
    name?: string;
    /** What is measured: a metric's name, or one of its rows */
    outcome?:
      | string
      | {
          /** The name of the metric that is read */
          metric: string;
          /** Picks the metric's row by stage */
          stage?: "agenda" | "review" | "aggregation";
          /** Picks the metric's row by round, from 0 */
          round?: number;
          /** Picks the metric's row by agent */
          agent?: string;
          /** Picks the metric's row by further fields, as `field: value` */
          labels?: {
            [name: string]: string | number | boolean;
          };
        };
    /** What is tested: a factor, an interaction such as `a:b`, or weights by arm */
    contrast?:
      | string
      | {
          [name: string]: number;
        };
    /** Holds other factors at one level, in place of averaging over them */
    at?: {
      [name: string]: string;
    };
    /** The planned analysis; if left out, it follows from the outcome and the design */
    test?:
      | "proportions"
      | "mcnemar"
      | "t"
      | "paired-t"
      | "welch-t"
      | "equivalence"
      | "minimum-effect"
      | "logistic"
      | "logistic-robust"
      | "cluster-robust"
      | "mixed"
      | "twins-robust"
      | "twins-mixed";
    /** Whether the contrast must be not 0, within ±`margin`, or beyond it; `difference` if left out */
    rule?: "difference" | "equivalence" | "minimum-effect";
    /** The sign of the contrast that counts as a success */
    direction?: "either" | "greater" | "less";
    /** The smallest contrast of interest. The study is sized for it, in place of the one that the arms give */
    effect?: number;
    /** The bound on the contrast for the rules `equivalence` and `minimum-effect` */
    margin?: number;
    /** Overrides that make the scenario with no effect, in which false positives are counted */
    null?: {
      [name: string]: unknown;
    };
    /** Overrides that make the control arm */
    control?: {
      [name: string]: unknown;
    };
    /** Overrides that make the treatment arm */
    treatment?: {
      [name: string]: unknown;
    };
    /** What the arms have in common: the questions, nothing, or the responses too */
    shares?: "items" | "none" | "answers";
    /** Crossed factors by name, in place of `control` and `treatment` */
    factors?: {
      [name: string]: {
        /** What the factor's levels have in common: the questions, nothing, or the responses too */
        shares?: "items" | "none" | "answers";
        /** The overrides that make each named level of the factor */
        levels: {
          [name: string]: {
            [name: string]: unknown;
          };
        };
        /** The levels' names, first to last; as written if left out. An object in a script needs it for names that are whole numbers, which JavaScript sorts */
        order?: readonly string[];
      };
    };
    /** Relative sizes of arms that share nothing, by the arm's name; 1 for an arm that is left out */
    allocation?: {
      [name: string]: number;
    };
    /** Further hypotheses. Power is the chance that all succeed */
    also?: readonly {
      /** The hypothesis's name in the results */
      name?: string;
      /** What is measured: a metric's name, or one of its rows */
      outcome?:
        | string
        | {
            /** The name of the metric that is read */
            metric: string;
            /** Picks the metric's row by stage */
            stage?: "agenda" | "review" | "aggregation";
            /** Picks the metric's row by round, from 0 */
            round?: number;
            /** Picks the metric's row by agent */
            agent?: string;
            /** Picks the metric's row by further fields, as `field: value` */
            labels?: {
              [name: string]: string | number | boolean;
            };
          };
      /** What is tested: a factor, an interaction such as `a:b`, or weights by arm */
      contrast?:
        | string
        | {
            [name: string]: number;
          };
      /** Holds other factors at one level, in place of averaging over them */
      at?: {
        [name: string]: string;
      };
      /** The planned analysis; if left out, it follows from the outcome and the design */
      test?:
        | "proportions"
        | "mcnemar"
        | "t"
        | "paired-t"
        | "welch-t"
        | "equivalence"
        | "minimum-effect"
        | "logistic"
        | "logistic-robust"
        | "cluster-robust"
        | "mixed"
        | "twins-robust"
        | "twins-mixed";
      /** Whether the contrast must be not 0, within ±`margin`, or beyond it; `difference` if left out */
      rule?: "difference" | "equivalence" | "minimum-effect";
      /** The sign of the contrast that counts as a success */
      direction?: "either" | "greater" | "less";
      /** The smallest contrast of interest. The study is sized for it, in place of the one that the arms give */
      effect?: number;
      /** The bound on the contrast for the rules `equivalence` and `minimum-effect` */
      margin?: number;
      /** Overrides that make the scenario with no effect, in which false positives are counted */
      null?: {
        [name: string]: unknown;
      };
    }[];
    /** The correction for testing several hypotheses */
    correction?: "none" | "holm";
    /** What one row of the study's data is, and so what a size counts */
    unit?: "tasks" | "replicates";
    /** The significance level of the planned test */
    alpha?: number;
    /** The power that the study should have */
    target?: number;
    /** Sizes per arm at which to give the power; if left out, the solver searches */
    sizes?: readonly number[];
    /** The largest size that the solver tries; 100,000 tasks or 1,000 replicates if left out */
    maxSize?: number;
    /** How many studies are simulated; if left out, 2,000 with `sizes`, and 1,000 to 6,000 in the solver */
    simulations?: number;
    /** The most that the whole study may cost, in the scenario's `costs` */
    budget?: number;
    /** The money that one unit of the scenario's `costs` stands for */
    price?: number;
    /** Whether to average power over `calibration.draws`, if there are any */
    assurance?: boolean;
    /** What to find: the size, the cheapest setting of the sweep, or the value of a path */
    solveFor?:
      | {
          /** The scenario path whose value is sought */
          path: string;
          /** One end of the range in which the value is sought */
          from: number;
          /** The other end of the range in which the value is sought */
          to: number;
          /** The solver tries only values this far apart */
          step?: number;
          /** The size per arm at which the value is sought; if left out, what `budget` buys */
          size?: number;
        }
      | "size"
      | "cheapest";
  };
  /** Where an editor finds this schema. A run ignores it */
  $schema?: string;
}
