import { rmSync } from "node:fs";
import { join } from "node:path";
import { audit, type ClauseRow, certify, check, exportLogs } from "dissensus";
import Papa from "papaparse";
import { beforeAll, describe, expect, it } from "vitest";
import { edited, expectSameClauses, freshFolder, withoutColumn, written } from "./experiment-support.js";

const judged = async (scenario, logs, options = {}) =>
  (await check(scenario, { logs, workers: 1, ...options })).toJSON();

describe("a hand-written log", () => {
  const CLAIMS = `arm,task,claim,agent,sound,unique,voiced,passed,read
system,q1,a,Ann,yes,yes,yes,aggregation,yes
system,q1,b,Bo,no,yes,yes,agenda,no
system,q2,a,Ann,yes,yes,yes,agenda,no
system,q2,b,Bo,yes,yes,no,,
system,q2,c,Bo,no,yes,yes,aggregation,yes
`;
  const trials = (masked) => `arm,task,intervention,target,loss
system,q1,,,0
system,q1,masked,Ann,${masked}
system,q1,masked + delivered,Ann,0
system,q2,,,1
system,q2,masked,Ann,1
system,q2,masked + delivered,Ann,0.2
`;
  const FILES = {
    "design.csv": `domain,system,arm,rounds,gates,readsClaims\nlaw,one,system,1,review,yes\nlaw,two,system,1,review,yes\n`,
    "law/one/claims.csv": CLAIMS,
    "law/one/trials.csv": trials(1),
    "law/two/claims.csv": CLAIMS,
    "law/two/trials.csv": trials(0.6),
  };
  const SCENARIO = {
    domains: ["law"],
    predictions: { used: { statement: "Claims are used.", effects: [{ name: "η", metric: "efficacy", above: 0 }] } },
  };

  it("gives the estimate and error that can be worked out", async () => {
    // η is 0.5 and 0.3 in the two systems. The error of their mean is 0.1, and 2/4 is added for the four tasks.
    const { clauses, verdicts } = await judged(SCENARIO, written(FILES));
    expect(clauses).toMatchObject([{ estimate: expect.closeTo(0.4), se: expect.closeTo(Math.hypot(0.1, 0.5)) }]);
    expect(verdicts).toMatchObject([{ verdict: "inconclusive", source: "logs" }]);
  });

  it("is audited, with the cause of what it cannot give", async () => {
    const { summary, unavailable } = (await audit(written(FILES))).toJSON();
    const values = Object.fromEntries(summary.map(({ metric, estimate }) => [metric, estimate]));
    // V* is (1 + 0.8 + 0.6 + 0.8)/4. Two of five readings are voiced, unique and sound, though q1 has fewer than q2.
    const expected = { survival: 0.5, efficacy: 0.4, realisableValue: 0.8, fidelityGap: 0.4, regeneration: 0.4 };
    for (const [metric, value] of Object.entries(expected)) expect(values[metric], metric).toBeCloseTo(value, 10);
    expect(unavailable).toEqual([{ metric: "soundDivergence", reason: "agents.csv is missing" }]);
  });

  it.each([
    ["trials", "system,q2,,,1", "system,q1,,,1", /trials\.csv, line 5: a second row for this trial of "q1"/],
    ["trials", "system,q2,,,1", "system,q2,,,high", /trials\.csv, line 5: "high" in "loss" is not a plain number/],
    ["trials", "system,q2,,,1", "system,q2,,,-1", /line 5: "-1" in "loss" is below 0/],
    ["trials", "system,q2,,,1", "system,q2,,Ann,1", /line 5: "Ann" in "target" has no intervention/],
    ["trials", "system,q2,,,1", "system,Q2,,,1", /line \d: "task" holds both/],
    ["trials", "system,q2,,,1", "System,q2,,,1", /line 5: "System" in "arm" is spelt "system" in design\.csv/],
    ["claims", "no,yes,yes,agenda", "maybe,yes,yes,agenda", /claims\.csv, line 3: "maybe" in "sound"/],
    [
      "claims",
      "yes,yes,no,,",
      "yes,yes,no,review,",
      /claims\.csv, line 5: the claim passed a stage, but was not voiced/,
    ],
    ["claims", "q2,c,Bo", "q2,b,Bo", /line 6: a second row for the claim "b"/],
    ["claims", "yes,agenda,no", "yes,triage,no", /line 3: "triage" in "passed" is not one of none, agenda/],
  ])("is refused with its place: %s, %s as %s", async (table, from, to, message) => {
    const file = `law/two/${table}.csv`;
    const logs = written({ ...FILES, [file]: FILES[file].replace(from, to) });
    await expect(judged(SCENARIO, logs)).rejects.toThrow(message);
  });

  it("is refused if its zero-one losses go against its answers", async () => {
    const scored = (right, wrong) => {
      const rows = `system,q1,A,A,${right}\nsystem,q2,A,B,${wrong}\nsystem,q3,A,abstained,0.3\n`;
      return judged(SCENARIO, written({ ...FILES, "law/two/trials.csv": `arm,task,truth,answer,loss\n${rows}` }));
    };
    await expect(scored(1, 0)).rejects.toThrow(/trials\.csv, line 2: the answer is right, but its loss is 1/);
    await expect(scored(0, 1)).resolves.toBeDefined();
    await expect(scored(0.4, 1)).resolves.toBeDefined();
  });

  it("does not pool rounds that it cannot tell apart", async () => {
    const logs = written({ ...FILES, "design.csv": FILES["design.csv"].replaceAll(",1,", ",3,") });
    const { clauses } = await judged(SCENARIO, logs);
    expect(clauses).toMatchObject([{ estimate: null, reason: 'the logs have no column "round"' }]);
  });

  it("is known to a result folder by its content", async () => {
    const out = freshFolder();
    const first = await judged(SCENARIO, written(FILES), { out });
    expect(await judged(SCENARIO, written(FILES), { out })).toEqual(first);
    const other = written({ ...FILES, "law/two/trials.csv": trials(0.7) });
    await expect(judged(SCENARIO, other, { out })).rejects.toThrow(/"logs" differs/);
  });
});

describe("logs as experimenters keep them", { timeout: 60_000 }, () => {
  const WORLD = "death/05-sampling-survived";
  const SCENARIO = { domains: ["few-options", "more-options"], expect: { sampling: "survived" } };
  const logs = freshFolder();
  let clean: ClauseRow[];
  beforeAll(async () => {
    await exportLogs(WORLD, { out: logs, workers: 1, set: { replicates: 5, "tasks.count": 8 } });
    clean = (await judged(SCENARIO, logs)).clauses;
  });

  /** The clauses that have no estimate, which must all name the cause. The others must be as they were. */
  async function opened(folder, cause) {
    const { clauses } = await judged(SCENARIO, folder);
    const open = clauses.filter(({ estimate }) => estimate === null);
    for (const row of open) expect(row).toMatchObject({ finding: "open", reason: expect.stringContaining(cause) });
    for (const [k, row] of clauses.entries()) if (row.estimate !== null) expect(row.estimate).toBe(clean[k].estimate);
    return [...new Set(open.map(({ clause }) => clause))];
  }

  it("do not depend on the scenario's seed, size or generating parameters", async () => {
    const set = {
      seed: 7,
      replicates: 3,
      "tasks.count": 99,
      "agents.first.accuracy": 0.9,
      "evidence.reliability": 0.9,
    };
    const numbers = (rows) => rows.map(({ estimate, se }) => [estimate, se]);
    expect(numbers((await judged(WORLD, logs, { set })).clauses)).toEqual(numbers(clean));
  });

  it("may be shuffled, renamed, widened and saved by a spreadsheet", async () => {
    const backwards = (text) => `№ ${[...text].reverse().join("")}, "x"`;
    const NAMED = ["task", "agent", "target", "claim", "origin", "truth", "answer", "first", "option"];
    const change = ([key, value]) => {
      if (NAMED.includes(key)) return [key.toUpperCase(), value && backwards(value)];
      return [key, { yes: "TRUE", no: "FALSE" }[value] ?? value.replace(/^(\d+)\.(\d)/, "$1,$2")];
    };
    const messy = edited(
      logs,
      (rows) =>
        rows
          .map((_, k) => rows[k % 2 ? k >> 1 : rows.length - 1 - (k >> 1)])
          .map((row) => ({ remark: "seen; twice", ...Object.fromEntries(Object.entries(row).map(change)) })),
      (rows) => `\ufeff${Papa.unparse(rows, { newline: "\r\n", delimiter: ";" })}\r\n`,
    );
    expectSameClauses((await judged(SCENARIO, messy)).clauses, clean);
  });

  it.each([
    ["claims", "sound", ["divergence"]],
    ["claims", "excludes", ["divergence"]],
    ["trials", "answer", ["correction"]],
    ["trials", "loss", ["robustness"]],
    ["trials", "cost", ["correction", "robustness"]],
    ["answers", "first", ["correction"]],
  ])("name a missing column, and open only what needs it: %s %s", async (table, column, clauses) => {
    const cause = `${table}.csv has no column "${column}"`;
    expect(await opened(withoutColumn(logs, table, column), cause)).toEqual(clauses);
  });

  it("name a missing arm, intervention, file and design", async () => {
    const without = (key, value) => edited(logs, (rows) => rows.filter((row) => row[key] !== value));
    const lacking = (file) => edited(logs, (rows, table) => (table === file ? undefined : rows));
    expect(await opened(without("arm", "perturbed"), 'the arm "perturbed" has no trials')).toEqual(["robustness"]);
    expect(await opened(without("intervention", "shared pack"), '"shared pack"')).toEqual(["divergence"]);
    const respelt = edited(logs, (rows) =>
      rows.map((row) => (row.intervention === "shared pack" ? { ...row, intervention: "shared-pack" } : row)),
    );
    expect(await opened(respelt, 'the nearest known is "shared-pack"')).toEqual(["divergence"]);
    expect(await opened(lacking("answers"), "answers.csv is missing")).toEqual(["correction"]);
    expect(await opened(lacking("design"), "design.csv is missing")).toHaveLength(3);
  });

  it("name a missing domain, and judge the others", async () => {
    const unlisted = edited(logs, (rows) => rows.filter(({ domain }) => domain !== "few-options"));
    expect(await opened(unlisted, 'no row for the domain "few-options"')).toHaveLength(3);
    const removed = edited(logs, (rows) => rows);
    rmSync(join(removed, "few-options"), { recursive: true });
    const { clauses } = await judged(SCENARIO, removed);
    for (const [k, row] of clauses.entries()) {
      if (row.domain === "few-options") expect(row.reason).toContain("folder is missing");
      else expect(row.estimate).toBe(clean[k].estimate);
    }
  });

  it("leave out the task that lacks a trial, and the system that lacks an arm, and say so", async () => {
    const drop = (test) =>
      edited(logs, (rows, _, path) => rows.filter((row) => !(path.includes("few-options/system-2") && test(row))));
    const first = async (folder, clause) =>
      (await judged(SCENARIO, folder)).clauses.find((row) => row.clause === clause);
    const trial = await first(
      drop((row) => row.task === "t3" && row.target === "first"),
      "divergence",
    );
    expect(trial.note).toMatch(/tasks left out .*\(1\): no trial with the intervention "shared pack" on "first"/);
    const task = drop((row) => row.task === "t3");
    expect(trial.estimate).toBe((await first(task, "divergence")).estimate);

    const arm = await first(
      drop((row) => row.arm === "perturbed"),
      "robustness",
    );
    expect(arm.note).toContain('the arm "perturbed" has no trials (few-options/system-2)');
    const system = edited(logs, (rows) => rows.filter((row) => row.system !== "system-2"));
    expect(arm).toMatchObject({ degrees: 3, estimate: (await first(system, "robustness")).estimate });
  });

  it("refuse claims that are called sound although they go against the truth", async () => {
    const kind = edited(logs, (rows) => rows.map((row) => (row.sound ? { ...row, sound: "yes" } : row)));
    await expect(judged(SCENARIO, kind)).rejects.toThrow(/claims\.csv, line \d+: the claim supports .* not sound/);
  });

  it("name the systems that an infinite loss takes out", async () => {
    const ruined = (systems) =>
      edited(logs, (rows, table, path) =>
        rows.map((row) => {
          const hit = table === "trials" && systems.test(path) && row.arm === "perturbed" && row.task === "t1";
          return hit ? { ...row, loss: "inf" } : row;
        }),
      );
    expect(await opened(ruined(/system-[123]/), "has an infinite loss")).toEqual(["robustness"]);
    const { clauses } = await judged(SCENARIO, ruined(/system-1/));
    expect(clauses.at(-1).note).toContain("has an infinite loss (more-options/system-1)");
  });

  it("refuse an agent or an option that the design does not have", async () => {
    const set = (key, value) =>
      edited(logs, (rows, table) => (table === "answers" ? rows.with(1, { ...rows[1], [key]: value }) : rows));
    await expect(judged(SCENARIO, set("agent", "secnod"))).rejects.toThrow(
      /answers\.csv, line 3: "secnod" .*agents\.csv/,
    );
    const narrow = edited(logs, (rows, table) =>
      rows.map((row) => (table === "design" ? { ...row, options: "2" } : row)),
    );
    await expect(judged(SCENARIO, narrow)).rejects.toThrow(/line \d+: .* has the options .* design\.csv gives it 2/);
  });
});

describe("a gap that an estimator would pass over", { timeout: 60_000 }, () => {
  async function reasons(judge, world, set, table, column) {
    const out = freshFolder();
    await exportLogs(world, { out, workers: 1, set });
    const { clauses } = (await judge(world, { logs: withoutColumn(out, table, column), workers: 1 })).toJSON();
    return Object.fromEntries(clauses.filter((row) => row.estimate === null).map((row) => [row.clause, row.reason]));
  }
  const SMALL = { replicates: 12, "tasks.count": 6 };

  it("a rival predictor", async () => {
    expect(await reasons(check, "death/06-selectivity-survived", SMALL, "answers", "final")).toEqual({
      prediction: 'answers.csv has no column "final"',
    });
  });

  it("a kind that systems are held out by", async () => {
    expect(await reasons(check, "death/10-external-survived", SMALL, "design", "kind.family")).toEqual({
      family: 'design.csv does not give "kind.family"',
    });
  });

  it("the half of a score that counts as 0 when it is undefined", async () => {
    expect(await reasons(check, "death/14-dynamics-survived", SMALL, "claims", "passed")).toEqual({
      attribution: 'claims.csv has no column "passed"',
    });
  });

  it("a diagnosis, whose count of agreements may not move", async () => {
    const set = { replicates: 6, "tasks.count": 6 };
    expect(await reasons(check, "death/09-localisation-survived", set, "claims", "passed")).toEqual({
      agreement: 'claims.csv has no column "passed"',
    });
  });

  it("the members' tools", async () => {
    const open = await reasons(certify, "certify/passes", { replicates: 5, "tasks.count": 20 }, "agents", "tool");
    expect(Object.keys(open)).toEqual(["tools", "−(tools)"]);
    expect(open.tools).toContain('agents.csv does not give "tool"');
  });
});

describe("the attack's rounds", () => {
  const design = (rounds, domains, arm = "system") =>
    written({
      "design.csv": [
        "domain,system,arm,rounds",
        ...domains.flatMap((domain) => [1, 2, 3, 4, 5].map((system) => `${domain},${system},${arm},${rounds}`)),
      ].join("\n"),
    });
  const WORLD = "death/11-strategy-survived";
  const DOMAINS = ["mixed", "cleaner"];

  it("must be the scenario's, in each domain and arm", async () => {
    await expect(judged(WORLD, design(4, DOMAINS))).resolves.toBeDefined();
    await expect(judged(WORLD, design(2, DOMAINS))).rejects.toThrow(/has rounds 2 .* the scenario has 4/);
    const longer = { set: { domains: { mixed: {}, cleaner: { rounds: 6 } } } };
    await expect(judged(WORLD, design(4, DOMAINS), longer)).rejects.toThrow(/cleaner\/1, and the scenario has 6/);
    const own = { set: { "arms.surface.rounds": 2 } };
    await expect(judged(WORLD, design(2, DOMAINS, "surface"), own)).resolves.toBeDefined();
  });

  it("are hashed from the logs if the scenario has no attack", async () => {
    const hash = async (rounds) =>
      (await judged({ expect: { strategy: "survived" } }, design(rounds, DOMAINS))).verdicts[0].marginsHash;
    expect(await hash(2)).not.toBe(await hash(8));
  });

  it("cannot be cut short to pass the strategy gate", async () => {
    const options = { logs: design(1, ["one"], "attacked"), workers: 1 };
    await expect(certify("certify/fails-strategy", options)).rejects.toThrow(/has rounds 1 .* the scenario has 5/);
    await expect(certify({ arms: { attacked: { rounds: 1 } } }, options)).rejects.toThrow(/the attack never acts/);
  });
});
