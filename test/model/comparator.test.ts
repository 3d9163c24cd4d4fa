import { expect, test } from "vitest";
import { sample } from "./drive.ts";
import { WITNESS, witness } from "./witness.ts";

const play = (more) => sample({ ...WITNESS, ...more }, 10_000);

test("nothing beats bayes-features when a tool checks the readings", async () => {
  const agents = [witness({ tool: 0.8 })];
  const ceiling = await play({ agents, decision: { protocol: "bayes-features" } });
  expect((await play({ agents }))("accuracy").lower).toBeLessThan(ceiling("accuracy").upper);
  expect(ceiling("calibrationError").lower).toBe(0);
});

test("fidelity is refused under an oracle", async () => {
  await expect(play({ decision: { protocol: "bayes" }, measures: ["fidelity"] })).rejects.toThrow(/oracle/);
});

test("where a vote wastes more than its gate does, the protocol is named and the gate is not", async () => {
  const vote = { agents: [witness({ count: 5 })], gates: { review: { weights: { cue: 1 } } }, decision: {} };
  const row = await play({ ...vote, measures: ["fidelity"] });
  expect(row("bottleneck").reason).toMatch(/vote itself/);
  expect(row("smallestRepair").repair).toBe("evidence protocol");
});

test("a claim cut by the window is an exclusion", async () => {
  const row = await play({
    evidence: { readings: 4 },
    decision: { protocol: "evidence", window: 1 },
    measures: ["fidelity"],
  });
  expect(row("reasoned").estimate).not.toBeNull();
});

test("an honest veto does not cite an origin that was read", async () => {
  const row = await play({
    agents: [witness({ veto: true, prestige: 0 }), witness({ name: "other", count: 3 })],
    evidence: { readings: 1, reliability: 0.8, overlap: 1 },
    gates: { aggregation: { weights: { prestige: 1 }, threshold: 0.5 } },
  });
  expect(row("vetoes").estimate).toBe(0);
});
