import { readFileSync } from "node:fs";
import { join } from "node:path";
import { recompute } from "dissensus";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadRegistry } from "../../../dist/catalog/load.js";
import { rootsOf } from "../../../dist/engine/address.js";
import { Plans } from "../../../dist/experiment/plans.js";
import { playReplicate } from "../../../dist/experiment/replicate.js";
import { Design } from "../../../dist/scenario/design.js";
import { ROOT, scratch, simulate } from "../../support.ts";
import { again, keep, only, WORLD } from "./ledger-support.ts";

const registry = await loadRegistry([]);
const PROTOCOLS = registry
  .all("protocol")
  .map(({ name }) => name)
  .filter((name) => !name.startsWith("bayes"));

/** What the engine decides when no ledger is kept. */
function played(input) {
  const { scenario } = new Design(
    { input, lineOf: () => undefined },
    { registry, set: {}, check() {}, checkCell() {} },
  ).cell(0);
  const verdicts = [];
  const add = ({ answer, probabilities }) => verdicts.push({ answer, probabilities: [...probabilities] });
  const stretch = { rounds: scenario.rounds, firstTask: 0, endTask: scenario.tasks.count };
  playReplicate(new Plans(registry).task(scenario), rootsOf(scenario.seed), 0, stretch, { add });
  return verdicts;
}

const rounded = ({ answer, probabilities }) => [answer, ...probabilities.map((p) => p.toFixed(11))];
const among = fc.constantFrom;
const worlds = fc
  .record({
    seed: fc.integer(),
    tasks: fc.record({ count: among(5), options: among(2, 3, 5), difficultySd: among(0, 0.5) }),
    agents: fc.tuple(
      fc.record({
        name: among("a"),
        count: among(2, 3, 6),
        accuracy: among(0.55, 0.7),
        conformity: among(0, 2),
        abstain: among(0, 0.3),
      }),
      fc.record({
        name: among("b"),
        prestige: among(1, 4),
        overconfidence: among(1, 3),
        veto: fc.boolean(),
        copyWeight: among(0, 0.6),
      }),
    ),
    correlation: among(0, 0.4),
    evidence: fc.record({ readings: among(0, 1, 6), reliability: among(0.6), overlap: among(0, 0.5) }),
    topology: among("complete", "ring", "star", "board", "relay"),
    discussion: fc.record({ turns: among(0, 2), blind: fc.boolean(), loss: among(0, 0.3) }),
    decision: fc.record({ copyWeight: among(0, 0.5), reads: among("reports", "log"), lock: among(3, 6) }),
    more: fc.subarray([
      { abstention: { margin: 0.3 } },
      { safeguards: { sharedSourceDiscount: 0.7, needsEvidence: true } },
      { contexts: { types: { existence: 1, summary: 1, ranking: 1, "same-event": 1 }, risk: 0.4 } },
      { gates: { aggregation: { noise: 1 } } },
      { rounds: 3, truth: { share: 0.8 }, reliability: { rate: 0.3 } },
      { objections: { rate: 0.5, review: 0.6 }, disputes: { keep: 1, newEvidence: { rate: 0.4 } } },
      {
        escalation: {
          delay: 0.5,
          triggers: { risk: 0.02 },
          actions: ["approve", "reject", "disable-agent"],
          patience: 1,
        },
      },
      { sites: { north: { agents: ["a"] } } },
    ]),
  })
  .map(({ more, ...world }) => Object.assign({ replicates: 1 }, world, ...more));

/** A world without the parts that a cascade refuses. */
function silent({ safeguards, objections, disputes, escalation, sites, ...world }) {
  const agents = world.agents.map((group) => ({ ...group, veto: false }));
  return { ...world, agents, topology: "star", discussion: {} };
}

test.each(PROTOCOLS)("every decision under %s comes back from the written ledger", async (protocol) => {
  const property = fc.asyncProperty(protocol === "cascade" ? worlds.map(silent) : worlds, async (world) => {
    const scenario = { ...world, decision: { ...world.decision, protocol } };
    const { file, result } = await keep(scenario);
    const { decisions, same, changes } = await again(file);
    expect(decisions.map(({ recomputed }) => rounded(recomputed))).toEqual(played(scenario).map(rounded));
    expect([same, result.replayed, changes]).toEqual([result.tasks, result.tasks, []]);
  });
  await fc.assert(property, { seed: 8 + PROTOCOLS.indexOf(protocol), numRuns: Number(process.env.LEDGER_RUNS ?? 3) });
});

test("under another protocol it decides as a run with that protocol does", async () => {
  const contexts = { types: { existence: 1, summary: 1, ranking: 1, "same-event": 1 }, risk: 0.4 };
  await expect(again((await keep(WORLD)).file, { protocol: "weighted" })).rejects.toThrow(/holds no reliabilities/);
  const world = { ...WORLD, contexts, rounds: 2, reliability: {} };
  const { file } = await keep(world);
  await expect(again(file, { protocol: "dawid-skene" })).rejects.toThrow(/holds no confusion matrices/);
  const quiet = silent(WORLD);
  const staged = await again((await keep(quiet)).file, { protocol: "cascade" });
  expect(staged.decisions.map(({ recomputed }) => rounded(recomputed))).toEqual(
    played({ ...quiet, decision: { protocol: "cascade" } }).map(rounded),
  );
  for (const protocol of PROTOCOLS.filter((name) => !["cascade", "dawid-skene"].includes(name))) {
    const { decisions, changes } = await again(file, { protocol });
    // A ledger cannot retune a router between its rounds.
    const direct = played({ ...world, decision: { protocol, ...(protocol === "router" && { retune: [] }) } });
    expect(
      decisions.map(({ recomputed }) => rounded(recomputed)),
      protocol,
    ).toEqual(direct.map(rounded));
    const moved = decisions.filter(({ recorded }, k) => recorded.answer !== direct[k].answer);
    expect(changes.map(({ task }) => task)).toEqual(moved.map(({ task }) => task));
  }
  const set = { "decision.assumedCorrelation": 0.9, "abstention.margin": 0.4 };
  const { decisions, changes } = await again(file, { protocol: "evidence", set });
  const changed = {
    ...world,
    decision: { protocol: "evidence", assumedCorrelation: 0.9 },
    abstention: { margin: 0.4 },
  };
  expect(decisions.map(({ recomputed }) => rounded(recomputed))).toEqual(played(changed).map(rounded));
  const answered = decisions.filter(({ recomputed }) => recomputed.answer >= 0).length / decisions.length;
  expect(answered).toBeLessThan(1);
  expect(changes.length).toBeGreaterThan(0);
});

test("it reads the judgements, and not the recorded answer", async () => {
  const { header, tasks } = await keep({ ...WORLD, tasks: { count: 1, options: 3 } });
  const other = (tasks[0].at(-1).answer + 1) % 3;
  const edited = tasks[0].map((entry) => (entry.kind === "judgement" ? { ...entry, answer: other } : entry));
  const path = scratch({ edited: [header, ...edited].map((line) => JSON.stringify(line)).join("\n") });
  expect((await recompute(path("edited"))).changes).toEqual([
    { task: "r0-0-0", from: tasks[0].at(-1).answer, to: other },
  ]);
});

test("ARR is 1 with whole books, 0 for an oracle, and falls as sources and edits are lost", async () => {
  const ARR = async (more) =>
    (await simulate({ ...WORLD, replicates: 3, measures: ["ledger"], ...more }))("ARR").estimate;
  const decision = { protocol: "evidence" };
  expect(await ARR({ decision })).toBe(1);
  expect(await ARR({ decision: { protocol: "bayes" } })).toBe(0);
  expect(await ARR({ decision, bookkeeping: { lostSources: 1 } })).toBeLessThan(0.05);
  // Four origins that are all read, and each kept with chance 0.8.
  const alone = { decision, evidence: { readings: 1 }, discussion: { turns: 0 }, replicates: 25 };
  const [share, expected] = [await ARR({ ...alone, bookkeeping: { lostSources: 0.2 } }), 0.8 ** 4];
  expect(Math.abs(share - expected)).toBeLessThan(4 * Math.sqrt((expected * (1 - expected)) / 1000));

  // With every edit lost, a vote replays just when the first stances have the same count as the last.
  const { tasks } = await keep(WORLD, { replicates: 3 });
  const tally = (task, turn) =>
    `${only(task, "judgement")
      .filter((one) => one.turn === turn)
      .map(({ answer }) => answer)
      .sort()}`;
  const steady = tasks.filter((task) => tally(task, 0) === tally(task, 3)).length / tasks.length;
  expect(steady).toBeLessThan(0.8);
  expect(await ARR({ bookkeeping: { lostEdits: 1 } })).toBeCloseTo(steady, 12);
});

const STORED = join(ROOT, "test/fixtures/ledger-1.jsonl");

test("a stored ledger of format 1 opens, also with a byte-order mark and CRLF", async () => {
  const path = scratch({ saved: `\ufeff${readFileSync(STORED, "utf8").replaceAll("\n", "\r\n")}` });
  for (const file of [STORED, path("saved")])
    expect(await recompute(file)).toMatchObject({ decisions: 4, same: 4, changes: [] });
});

test.each([
  [{ protocol: "bayes" }, /bayes is an oracle: it reads the signals/],
  [{ protocol: "majorty" }, /no protocol "majorty".*majority/],
  [{ set: { "tasks.count": 3 } }, /only a decision.KEY/],
  [{ set: { "decision.copyWeight": 1 } }, /shapes what reaches the comparator/],
  [{ set: { "decision.assumedCorrelation": 0.1 } }, /majority has no such key/],
  [{ protocol: "evidence", set: { "decision.assumedCorrelation": 2 } }, /assumedCorrelation: must be at most 1/],
  [{ set: { "abstention.margin": 2 } }, /abstention.margin: must be at most 1/],
])("it refuses %j", (options, cause) => expect(recompute(STORED, options)).rejects.toThrow(cause));

test.each([
  [/is not a ledger/, (lines) => lines.slice(1)],
  [/line 1: the ledger has format 2/, (lines) => lines.with(0, lines[0].replace('"format":1', '"format":2'))],
  [/cut short or edited: it holds 3 whole tasks/, (lines) => lines.slice(0, -2)],
  [/line 2: this \w+ belongs to no task/, (lines) => lines.toSpliced(1, 1)],
  [/line \d+: agent: must be below/, (lines) => lines.map((line) => line.replace('"agent":1,', '"agent":9,'))],
])("a damaged ledger is refused: %s", (cause, damage) => {
  const path = scratch({ damaged: damage(readFileSync(STORED, "utf8").split("\n")).join("\n") });
  return expect(recompute(path("damaged"))).rejects.toThrow(cause);
});
