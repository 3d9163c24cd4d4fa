import { expect, test } from "vitest";
import { expectNear } from "../support.ts";
import { replays, sample } from "./drive.ts";
import { Phi } from "./theory.ts";
import { ACCURACY, HARM, HELP, RELIABILITY as Q, rightWith, SHUT, WITNESS } from "./witness.ts";

/** The gate stops the witness's one claim, and the decision locks one unit of time after the deadline. */
const world = (dormancy, lock = 2) => ({
  ...WITNESS,
  gates: { review: SHUT },
  decision: { protocol: "evidence", lock },
  dormancy,
  measures: ["accuracy", "dynamics"],
});
const LOOSE = { widest: 0.03 };

// How often a true and a false claim wake, and what that gains and loses if it comes in time.
const FRESH = { sound: Q, unsound: 1 - Q, help: Q * HELP, harm: (1 - Q) * HARM };
const CONFLICT = { sound: HELP, unsound: HARM, help: HELP, harm: HARM };
const appealing = (p) => ({ sound: p * (1 - ACCURACY), unsound: p * ACCURACY, help: p * HELP, harm: p * HARM });
function doubting(level) {
  const odds = Math.log(level / (1 - level));
  const [help, harm] = [rightWith(odds) - ACCURACY, ACCURACY - rightWith(-odds)];
  return { sound: help + harm, unsound: help + harm, help, harm };
}

test.each([
  [{ wakeOn: ["new-evidence"] }, FRESH, 1 - Math.exp(-1)],
  [{ wakeOn: ["new-evidence"], evidenceTime: 4, wakeCost: 0.3 }, FRESH, 1 - Math.exp(-1 / 4)],
  [{ wakeOn: ["confidence"] }, doubting(0.7), 1],
  [{ wakeOn: ["confidence"], confidence: 0.55 }, doubting(0.55), 1],
  [{ wakeOn: ["conflict"], upkeep: 0.1 }, CONFLICT, 1],
  [{ wakeOn: ["appeal"] }, appealing(0.5), 1],
  [{ wakeOn: ["appeal"], appeal: 0.9, time: 2, upkeep: 0.05, wakeCost: 0.2 }, appealing(0.9), 1 - Math.exp(-1 / 2)],
  [{ wakeOn: ["appeal", "conflict"], appeal: 1 }, appealing(1), 1],
])("dormancy %j wakes, saves and costs what theory says", async (dormancy, { sound, unsound, help, harm }, inTime) => {
  const row = await sample(world(dormancy), 12_000);
  const { upkeep = 0, wakeCost = 0 } = dormancy;
  const cost = (upkeep + wakeCost * (Q * sound + (1 - Q) * unsound)) / Q;
  const gain = inTime * (Q * help - (1 - Q) * harm);
  const expected = {
    dormantClaims: 1,
    soundWakeRate: sound,
    falseWakeRate: unsound,
    lateWakes: 1 - inTime,
    gapBeforeRevival: HELP,
    recoverableGap: inTime * help,
    irrecoverableGap: HELP - inTime * help,
    recoveryCost: cost,
    netReversibility: (inTime * help - cost) / HELP,
    revivalGain: gain,
    accuracy: ACCURACY + gain,
  };
  for (const [metric, value] of Object.entries(expected)) expectNear(row(metric), value, LOOSE);
});

test("after the lock a wake-up changes the record and not the loss", async () => {
  const scenario = world({ wakeOn: ["appeal"], appeal: 1, time: 1 }, 1);
  const row = await sample(scenario, 2000);
  expect(["lateWakes", "recoverableGap", "revivalGain"].map((metric) => row(metric).estimate)).toEqual([1, 0, 0]);
  const claims = (await replays(scenario, 12)).flatMap((task) => task.claims);
  expect(claims.every(({ dormant }) => dormant)).toBe(true);
  expect(new Set(claims.map(({ wokenBy }) => wokenBy))).toEqual(new Set(["appeal", null]));
});

test("only excluded claims lie dormant, and with no gap there is no net reversibility", async () => {
  const gated = (threshold) => sample({ ...world({}), gates: { review: { weights: { cue: 1 }, threshold } } }, 4000);
  expectNear((await gated(0.5))("dormantClaims"), Q * Phi(-0.5) + (1 - Q) * Phi(0.5), LOOSE);
  const open = await gated(-50);
  expect(open("netReversibility")).toMatchObject({ estimate: null, reason: expect.stringMatching(/not above 0/) });
});

test("under a vote, the voters hear a woken claim and vote again", async () => {
  const agents = [{ accuracy: ACCURACY }, { count: 2, accuracy: ACCURACY, evidence: { readings: 0 } }];
  const scenario = { ...world({ wakeOn: ["appeal"], appeal: 1 }), agents, decision: { protocol: "majority" } };
  const [own, alone] = [ACCURACY + HELP, ACCURACY];
  const majority = (others) => others ** 2 + 2 * own * others * (1 - others);
  // A true claim wakes exactly when the vote was wrong, and turns no right voter.
  expectNear((await sample(scenario, 12_000))("recoverableGap"), majority(own) - majority(alone), LOOSE);
});

const PANEL = {
  tasks: { options: 4 },
  agents: [{ count: 4, accuracy: 0.4 }],
  correlation: 0.7,
  evidence: { readings: 1, reliability: 0.8 },
  features: { cue: { gap: 1 } },
  gates: { review: { weights: { cue: 1 }, threshold: 1.5 } },
  decision: { protocol: "evidence", lock: 5 },
  measures: ["dynamics"],
};

test.each([{}, { window: 1 }])("with many holders, revival wins back no more than the gap: %j", async (more) => {
  const row = await sample({ ...PANEL, decision: { ...PANEL.decision, ...more }, dormancy: {} }, 2000);
  expect(row("recoverableGap").lower).toBeGreaterThan(0);
  expect(row("irrecoverableGap").estimate).toBeGreaterThanOrEqual(0);
});

test("a wake-up after the lock is late, even if a veto brought the claim back", async () => {
  const agents = [{ ...PANEL.agents[0], veto: true }];
  const row = await sample({ ...PANEL, agents, dormancy: { wakeOn: ["appeal"], time: 1e9 } }, 300);
  expect(row("lateWakes").estimate).toBe(1);
});
