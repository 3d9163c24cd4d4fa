import { expect, test } from "vitest";
import { expectNear, simulate } from "../support.ts";
import { overNormal, Phi, range } from "./theory.ts";
import { ACCURACY, HARM, HELP, overReading, RELIABILITY, rightWith, WITNESS } from "./witness.ts";

const [ROUNDS, TASKS, READINGS, Q, GAP, THRESHOLD] = [6, 20, 10, 0.7, 1.2, 1];
const GROUP = {
  rounds: ROUNDS,
  tasks: { count: TASKS },
  agents: [{ count: 1 }],
  evidence: { readings: READINGS, reliability: Q },
  features: { cue: { gap: GAP } },
  gates: { review: { weights: { cue: 1 }, threshold: THRESHOLD } },
  measures: ["transmission", "dynamics"],
};
const passes = (mean) => Phi(mean - THRESHOLD);
const at = (round) => ({ stage: "review", round });
const probeAt = (kind, more = {}) => ({ probes: [{ round: 3, kind, ...more }] });
const LOOSE = { widest: 0.02 };

test.each([
  [{}, {}],
  [{ topics: 30, chance: 0.1, claritySd: 0 }, {}],
  [{ chance: 0.5, claritySd: 1.2 }, {}],
  [{ chance: 0.5, renewal: 0.3 }, {}],
  [{ chance: 0.5 }, probeAt("domain")],
])("absorption %j %j drains the pool, the clear topics first", async (absorption, more) => {
  const { topics = 100, chance = 0.05, claritySd = 0.5, renewal = 0 } = absorption;
  const row = await simulate({ ...GROUP, absorption, ...more });
  const adopted = (z) => passes(GAP * Math.exp(claritySd * z - claritySd ** 2 / 2));
  const spared = (z) => (1 - (Q * adopted(z) * chance) / topics) ** (TASKS * READINGS);
  // The density of unshared topics of each clarity, over that of all topics.
  let unshared = (_) => 1;
  for (const round of range(ROUNDS)) {
    if (more.probes?.[0].round === round) unshared = () => 1;
    const [now, left] = [unshared, overNormal(unshared)];
    expectNear(row("regeneration", { round }), Q * left, LOOSE);
    expectNear(row("soundTransmission", at(round)), overNormal((z) => now(z) * adopted(z)) / left, LOOSE);
    unshared = (z) => (1 - renewal) * now(z) * spared(z) + renewal;
  }
});

test("a reading on a shared topic needs no gate, whether true or false", async () => {
  const row = await simulate({
    ...WITNESS,
    rounds: 2,
    tasks: { count: 200 },
    gates: GROUP.gates,
    absorption: { topics: 1, chance: 1, claritySd: 0 },
  });
  const gated = ACCURACY + RELIABILITY * passes(1) * HELP - (1 - RELIABILITY) * passes(0) * HARM;
  expectNear(row("accuracy", { round: 0 }), gated);
  expectNear(row("accuracy", { round: 1 }), overReading(rightWith));
  expect(row("regeneration", { round: 1 }).estimate).toBe(0);
});

const waking = (publish) => ({ dormancy: { wakeOn: ["new-evidence"], publish } });

test.each([
  [{}, {}],
  [{ chill: 0.6 }, probeAt("members")],
  [{ chill: 0.6 }, probeAt("revival")],
  [{ chill: 0.6, recovery: 0.7 }, probeAt("revival")],
  [{ chill: 1 }, waking(false)],
  [{ chill: 1, recovery: 0.5 }, waking(true)],
])("chilling %j %j follows its mean field", async (chilling, more) => {
  const { chill = 0.2, recovery = 0.15 } = chilling;
  const first = 0.8;
  const row = await simulate({ ...GROUP, agents: [{ count: 1, voice: first }], chilling, ...more });
  // A fresh reading repeats a true claim as often as it is sound itself.
  const woken = more.dormancy ? Q : 0;
  const probe = more.probes?.[0];
  let voice = first;
  for (const round of range(ROUNDS)) {
    if (probe?.kind === "members" && round === probe.round) voice = first;
    expectNear(row("regeneration", { round }), Q * voice);
    const revivesAll = probe?.kind === "revival" && round >= probe.round;
    if (!revivesAll) voice *= 1 - chill * (1 - passes(GAP)) * (1 - woken);
    voice += recovery * (revivesAll ? 1 : more.dormancy?.publish ? woken : 0) * (first - voice);
  }
});

test.each([
  [{ budget: 2.5 }, {}],
  [{ budget: 0 }, {}],
  [{ from: 2 }, {}],
  [{}, probeAt("criterion")],
  [{}, probeAt("criterion", { features: ["lineage"] })],
])("imitation %j %j follows its mean field", async (adaptation, more) => {
  const { budget = 1, from = 0 } = adaptation;
  const gaps = { cue: GAP, lineage: 0.5 };
  const row = await simulate({
    ...GROUP,
    features: { cue: { gap: gaps.cue }, lineage: { gap: gaps.lineage } },
    gates: { review: { weights: { cue: 0.6, lineage: 0.8 }, threshold: THRESHOLD } },
    adaptation: { strategy: "mimic", rate: 0.2, ...adaptation },
    ...more,
  });
  const shift = { cue: 0, lineage: 0 };
  for (const round of range(ROUNDS)) {
    const probe = more.probes?.find((it) => it.round === round);
    for (const name of probe ? (probe.features ?? Object.keys(shift)) : []) shift[name] = 0;
    expectNear(row("falseTransmission", at(round)), passes(0.6 * shift.cue + 0.8 * shift.lineage), LOOSE);
    if (round >= from) for (const name in shift) shift[name] += 0.2 * budget * (gaps[name] - shift[name]);
  }
});

test("attackers who see one verdict a round copy that one claim, if it is sound", async () => {
  const adaptation = { strategy: "mimic", rate: 1, observed: 1 };
  const row = await simulate({ ...GROUP, replicates: 2000, rounds: 2, tasks: { count: 3 }, adaptation });
  const copied = Phi((GAP - THRESHOLD) / Math.SQRT2);
  expectNear(row("falseTransmission", at(1)), Q * copied + (1 - Q) * passes(0), LOOSE);
});
