import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { audit, certify, check, exportLogs, run } from "dissensus";
import { describe, expect, it } from "vitest";
import { LOGGED_METRICS } from "../../dist/analysis/experiment/inputs.js";
import { expectSameClauses, filesIn, freshFolder, rowsIn } from "./experiment-support.js";

async function roundTrip(judge, scenario, set = {}) {
  const [out, options] = [freshFolder(), { workers: 1, set }];
  const { notes } = await exportLogs(scenario, { ...options, out });
  expect(notes).toHaveLength(1);
  const simulated = (await judge(scenario, options)).toJSON();
  const logged = (await judge(scenario, { ...options, logs: out })).toJSON();
  expectSameClauses(logged.clauses, simulated.clauses);
  return { out, simulated, logged };
}

const marked = (rows) => rows.map((row) => ({ ...row, source: "logs" }));
const WORLDS = readdirSync("scenarios/death")
  .filter((name) => /^\d\d-[a-z]+-survived\.yaml$/.test(name))
  .map((name) => name.replace(".yaml", ""));
/** The least sizes at which every clause has an estimate. */
const SIZES = {
  "01": { replicates: 6, "tasks.count": 60 },
  "04": { replicates: 6, "tasks.count": 30 },
  "12": { replicates: 40, rounds: 4, "tasks.count": 4 },
  "13": { replicates: 8, "tasks.count": 20 },
};

describe("exported logs give the simulated study", { timeout: 120_000 }, () => {
  it("is tried on all 14 conditions", () => expect(WORLDS).toHaveLength(14));

  it.each(WORLDS)("%s", async (name) => {
    const set = SIZES[name.slice(0, 2)] ?? { replicates: 12, "tasks.count": 8 };
    const { simulated, logged } = await roundTrip(check, `death/${name}`, set);
    expect(logged.verdicts).toEqual(marked(simulated.verdicts));
    expect(logged.clauses.filter(({ estimate }) => estimate === null)).toEqual([]);
  });

  it("for all six gates, under a scenario that describes no agents as well", async () => {
    const { out, simulated, logged } = await roundTrip(certify, "certify/passes", { replicates: 5, "tasks.count": 20 });
    expect(logged.gates).toEqual(simulated.gates);
    expect(logged.gates).toHaveLength(6);
    expect(logged.certificates).toEqual(marked(simulated.certificates));
    expect(logged.clauses.filter(({ estimate }) => estimate === null)).toEqual([]);
    const bare = await certify({ name: "passes", seed: 99, domains: ["uneven"] }, { logs: out, workers: 1 });
    expect(bare.toJSON().clauses).toEqual(logged.clauses);
  });

  // The conditions above read these, which no prediction can name.
  const HIDDEN = ["claimRelevance", "uniqueRead", "sharedRead", "sharedReviewed", "minorityUpheld"];
  const WHERE = {
    adjustedSelectivity: { labels: { adjustedFor: "author and entry" } },
    repairGain: { labels: { repair: "no review gate" } },
    gateLoss: { stage: "review" },
    channelDiscount: { labels: { channel: "loud" } },
    channelAdoption: { labels: { channel: "loud" } },
  };
  const rich = (protocol) => ({
    replicates: 2,
    rounds: 2,
    tasks: { count: 24, options: 3, loss: "brier", difficultySd: 0.5, domains: { law: 1, art: 1 } },
    agents: [
      { name: "zed", accuracy: 0.5, veto: true },
      { name: "amy", count: 2, accuracy: 0.6, voice: 0.8 },
    ],
    evidence: { readings: 2, reliability: 0.6, overlap: 0.4 },
    features: { cue: { gap: 1.5 } },
    gates: { review: { weights: { cue: 1, prestige: 0.5, entry: 0.3 }, threshold: 0.7 } },
    channels: { loud: 2 },
    discussion: { turns: 1 },
    decision: { protocol, lock: 4 },
    twins: { count: 1 },
    sentinels: { count: 2 },
    dormancy: { wakeOn: ["appeal"], appeal: 0.7, upkeep: 0.01 },
  });

  // Each metric is exported alone, so that no other's columns can stand in for one that its inputs fail to name.
  it.each([
    ["evidence", LOGGED_METRICS.filter((name) => !HIDDEN.includes(name) && !name.startsWith("residualDiversity"))],
    ["majority", ["survival", "efficacy", "realisableValue", "fidelityGap", "gateLoss", "gapBeforeRevival"]],
  ])("for every metric on its own, under the protocol %s", async (protocol, metrics) => {
    const estimated = [];
    for (const metric of metrics) {
      const effects = [{ name: metric, metric, above: 0, ...WHERE[metric] }];
      const { logged } = await roundTrip(check, { ...rich(protocol), predictions: { p: { statement: "s", effects } } });
      if (logged.clauses[0].estimate !== null) estimated.push(metric);
    }
    expect(estimated).toEqual(metrics);
  });
});

describe("the template", () => {
  const set = { replicates: 3, "tasks.count": 5 };

  it("holds only the arms, interventions and columns that are read", async () => {
    const out = freshFolder();
    await exportLogs("death/02-increment-survived", { out, set, workers: 1 });
    const trials = rowsIn(join(out, "easy", "system-1", "trials.csv"));
    expect(Object.keys(trials[0])).toEqual(["arm", "task", "intervention", "target", "loss"]);
    expect(new Set(trials.map(({ intervention }) => intervention))).toEqual(new Set(["", "blank pack"]));
    expect(trials).toHaveLength(5 * (1 + 3));
    expect(filesIn(join(out, "easy", "system-1"))).toEqual(["agents.csv", "claims.csv", "trials.csv"]);
    await expect(exportLogs("death/02-increment-survived", { out, set, workers: 1 })).rejects.toThrow(/already exists/);
  });

  it.each([
    ["excludes", 4, 3 / 4],
    ["excludes", 3, 2 / 3],
    ["supports", 3, 1 / 3],
  ])("gives a reading's kind even at chance: %s, of %i options", async (kind, options, reliability) => {
    const { out } = await roundTrip(check, {
      replicates: 2,
      tasks: { count: 5, options },
      evidence: { readings: 1, kind, reliability },
      predictions: { p: { statement: "s", effects: [{ name: "τ", metric: "survival", above: 0 }] } },
    });
    const written = rowsIn(join(out, "sample 1", "system-1", "claims.csv")).map(({ excludes }) => excludes);
    expect(new Set(written)).toEqual(new Set([kind === "excludes" ? "yes" : "no"]));
  });

  it("gives way to a run's logs on request, and is asked for where the scenario does not say", async () => {
    const [plain, gates] = [freshFolder(), freshFolder()];
    await exportLogs("death/02-increment-survived", { out: plain, set, for: "run", workers: 1 });
    expect(filesIn(plain)).toEqual(["answers.csv", "beliefs.csv", "claims.csv"]);
    await expect(exportLogs({ name: "jury" }, { out: gates, for: "certify" })).rejects.toThrow(/certify/);
  });

  it("keeps a domain's name out of the path, and refuses one that a spreadsheet would run", async () => {
    const effects = [{ name: "a", metric: "accuracy", above: 0 }];
    const scenario = { replicates: 2, tasks: { count: 5 }, predictions: { p: { statement: "s", effects } } };
    const { out } = await roundTrip(check, { ...scenario, domains: ["../law, civil"] });
    expect(readdirSync(out).sort()).toEqual(["%2E.%2Flaw, civil", "design.csv"]);
    await expect(exportLogs({ ...scenario, domains: ["=1+1"] }, { out: freshFolder() })).rejects.toThrow(/formula/);
  });

  it("is documented for every metric", () => {
    const page = readFileSync("docs/reference/experiments.md", "utf8");
    expect(LOGGED_METRICS.filter((metric) => !page.includes(`\`${metric}\``))).toEqual([]);
  });

  it("is audited to the values that a run of the same world has", async () => {
    const metrics = ["survival", "efficacy", "realisableValue", "fidelityGap", "soundDivergence", "regeneration"];
    const world = {
      replicates: 8,
      tasks: { count: 30, loss: "brier" },
      agents: [{ count: 2, accuracy: 0.55 }],
      evidence: { readings: 2, reliability: 0.75 },
      features: { cue: { gap: 1 } },
      gates: { review: { weights: { cue: 1 }, threshold: 1 } },
      decision: { protocol: "evidence" },
    };
    const effects = metrics.map((metric) => ({ name: metric, metric, above: 0 }));
    const out = freshFolder();
    await exportLogs({ ...world, predictions: { p: { statement: "s", effects } } }, { out, workers: 1 });
    const audited = (await audit(out)).toJSON().summary;
    const measures = ["transmission", "fidelity", "evidence", "dynamics"];
    const { summary } = (await run({ ...world, measures }, { workers: 1 })).toJSON();
    for (const metric of metrics) {
      const [own, other] = [audited, summary].map((rows) => rows.find((row) => row.metric === metric && !row.agent));
      expect(Math.abs(own.estimate - other.estimate), metric).toBeLessThan(4 * Math.hypot(own.se, other.se));
    }
  });
});
