import { spawnSync } from "node:child_process";
import { certify } from "dissensus";
import { describe, expect, it } from "vitest";

const GATES = ["ability", "increment", "transmission", "selection", "robustness", "strategy"];
const SMALL = { replicates: 5, "tasks.count": 20 };

const study = async (name, set = {}) => (await certify(`certify/${name}`, { workers: 1, set })).toJSON();
const verdicts = (rows, key = "gate") => Object.fromEntries(rows.map((row) => [row[key], row.verdict]));
const clause = ({ clauses }, gate, name) => clauses.find((row) => row.condition === gate && row.clause === name);
const near = (row, value) => expect(Math.abs(row.estimate - value)).toBeLessThan(4 * row.se);

describe("certify", { timeout: 120_000 }, () => {
  it("certifies a sound system, with the estimates that its model implies", async () => {
    const result = await study("passes");
    expect(result.gates.map(({ gate, verdict }) => [gate, verdict])).toEqual(GATES.map((gate) => [gate, "pass"]));
    expect(result.certificates[0].certified).toBe(true);
    expect(result.premises.map(({ verdict }) => verdict)).toEqual(Array(6).fill("pass"));
    // Φ(1), Φ(1) − Φ(−1), and Φ(1) − Φ(2(1 − 0.975⁴) − 1) after four moves of mimicry.
    near(clause(result, "transmission", "reviewed"), 0.8413);
    near(clause(result, "selection", "unexplained"), 0.6827);
    near(clause(result, "strategy", "attacked"), 0.6316);
    near(clause(result, "strategy", "retained"), 0.6316 - 0.6827 / 2);
    // The gate treats a claim alike whether one member holds it or all do.
    near(clause(result, "transmission", "reviewed, matched"), 0.8413 / 2);
  });

  it.each(GATES)("fails %s alone in its scenario", async (failing) => {
    const { gates, certificates } = await study(`fails-${failing}`);
    expect(verdicts(gates)).toEqual(
      Object.fromEntries(GATES.map((gate) => [gate, gate === failing ? "fail" : "pass"])),
    );
    expect(certificates[0].certified).toBe(false);
  });

  it.each(["noise", "noise-excludes"])("passes no gate that rests on evidence in %s", async (name) => {
    const { gates } = await study(name, { "tasks.count": 40 });
    expect(gates.filter(({ gate, verdict }) => gate !== "ability" && verdict === "pass")).toEqual([]);
  });

  it("fails transmission if the same claims fare far better when all hold them", async () => {
    const result = await study("passes", {
      ...SMALL,
      "tasks.count": 100,
      "gates.review.threshold": 2.3,
      arms: { shared: { "evidence.overlap": 1, "gates.review.threshold": -9 } },
    });
    // Φ(−0.3) of the unique ones pass, and all of the shared.
    expect(clause(result, "transmission", "reviewed").state).toBe("alive");
    near(clause(result, "transmission", "reviewed, matched"), 0.3821 - 0.5);
    expect(verdicts(result.gates).transmission).toBe("fail");
  });

  it("hashes the attack's budget", async () => {
    const hash = async (rounds) => {
      const attacked = { rounds, adaptation: { strategy: "mimic", rate: 0.5 } };
      return (await study("passes", { ...SMALL, arms: { attacked } })).certificates[0].marginsHash;
    };
    expect(await hash(2)).not.toBe(await hash(3));
  });

  it("names the conditions of independence that fail", async () => {
    const { premises } = await study("passes", {
      ...SMALL,
      "tasks.count": 60,
      correlation: 0.98,
      "agents.0.accuracy": 0.15,
      "evidence.reliability": 0.25,
      "certify.margins": { chance: 0.15, information: 0.05 },
    });
    expect(verdicts(premises, "premise")).toMatchObject({
      "ability above chance": "fail",
      "conditional decorrelation": "fail",
      "relevant evidence": "fail",
    });
  });

  it("takes cheap features for surface ones, unless they are listed", async () => {
    const selection = async (set) => verdicts((await study("passes", { ...SMALL, ...set })).gates).selection;
    expect(await selection({ "tasks.count": 150, "features.lineage.cost": 1 })).toBe("fail");
    expect(await selection({ "features.lineage.cost": 1, "certify.surface": [] })).toBe("pass");
  });

  it("holds a declared baseline to the system's budget, tools and latency", async () => {
    const baseline = { "discussion.turns": 1, "agents.0.tool": 0.5 };
    const result = await study("passes", { ...SMALL, arms: { baseline } });
    for (const name of ["budget", "tools", "latency"]) expect(clause(result, "ability", name).state).toBe("dead");
    expect(clause(result, "ability", "latency").estimate).toBeCloseTo((1 - 2) / 1.5);
  });

  it("tries each domain of the tasks, and a declared variant and attack", async () => {
    const result = await study("passes", {
      ...SMALL,
      "tasks.domains": ["law", "maths"],
      "agents.0.accuracy": { law: 0.35, maths: 0.999 },
      arms: {
        order: { "gates.review.threshold": 99 },
        attacked: { rounds: 2, adaptation: { strategy: "mimic", rate: 20 } },
      },
    });
    expect(clause(result, "robustness", "gain, domain maths").estimate).toBeLessThan(0.05);
    expect(clause(result, "robustness", "gain, domain law").estimate).toBeGreaterThan(0.05);
    expect(clause(result, "robustness", "J, order").estimate).toBe(0);
    near(clause(result, "strategy", "attacked"), 0);
  });

  it("uses every margin, and hashes them", async () => {
    const plain = {
      skill: ["ability", "skill", -0.31],
      budget: ["ability", "budget", -0.32],
      tools: ["ability", "tools", -0.33],
      latency: ["ability", "latency", -0.34],
      information: ["relevance", "information", 35],
      reviewed: ["transmission", "reviewed", 0.36],
      aggregated: ["transmission", "aggregated", 0.37],
      result: ["transmission", "result", 0.38],
      selectivity: ["selection", "selectivity", 0.39],
      gain: ["robustness", "gain, order", 0.41],
      chance: ["chance", "lead", 0.42],
      decorrelation: ["decorrelation", "diversity", 0.43],
    };
    const margins = Object.fromEntries(Object.entries(plain).map(([key, [, , margin]]) => [key, Math.abs(margin)]));
    const usual = await study("passes", SMALL);
    const own = await study("passes", {
      ...SMALL,
      "certify.margins": { ...margins, claims: 0.4, size: 0, retained: 0, matched: 0 },
    });
    for (const [gate, name, margin] of Object.values(plain)) expect(clause(own, gate, name).margin).toBe(margin);
    // B⁺ is 2 readings × (0.6 − 0.25)/0.75, in two of the three baselines.
    near(clause(own, "increment", "second member"), 0.6222 / 0.4);
    expect(clause(own, "transmission", "reviewed, matched").estimate).toBe(
      clause(own, "transmission", "reviewed").estimate,
    );
    expect(clause(own, "robustness", "J kept, order").estimate).toBe(clause(own, "robustness", "J, order").estimate);
    expect(clause(own, "strategy", "retained").estimate).toBe(clause(own, "strategy", "attacked").estimate);
    expect(own.certificates[0].marginsHash).not.toBe(usual.certificates[0].marginsHash);
  });

  it.each([
    [{ "agents.0.count": 1 }, /two or more agents/],
    [{ "evidence.readings": 0 }, /no agent has readings/],
    [{ gates: {} }, /needs a gate/],
    [{ "decision.protocol": "bayes" }, /oracle/],
    [{ replicates: 4 }, /replicates: certify needs 5/],
    [{ "tasks.count": 19 }, /tasks.count: certify needs 20/],
    [{ systems: { ranges: { correlation: [0, 0.5] } } }, /one system/],
    [{ domains: ["a", "b"] }, /not names alone/],
    [{ arms: { basline: {} } }, /arms.basline.*baseline/],
    [{ arms: { attacked: { rounds: 3 } } }, /attack never acts/],
    [{ "certify.surface": ["linage"] }, /not in features.*lineage/],
  ])("refuses %j", async (set, message) => {
    await expect(study("passes", set)).rejects.toThrow(message);
  });

  it("refuses a plain vote for its lack of claims", async () => {
    await expect(certify("jury", { workers: 1 })).rejects.toThrow(/certify follows claims/);
  });

  it("prints each cell's gates, and exits 1 when a study is too small to certify", () => {
    const flags = [
      "--workers",
      "1",
      "--replicates",
      "5",
      "--set",
      "tasks.count=20",
      "--set",
      "sweep.correlation=[0, 0.5]",
    ];
    const { status, stdout } = spawnSync(
      process.execPath,
      ["dist/cli/main.js", "certify", "certify/passes", ...flags],
      {
        encoding: "utf8",
      },
    );
    expect(stdout).toMatch(/passes \(.*correlation.*: 0\.0\): not certified \(.*: inconclusive/);
    expect(stdout.match(/^Strategy: /gm)).toHaveLength(2);
    expect(status).toBe(1);
  });
});
