import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { exportLogs } from "dissensus";
import { afterAll, describe, expect, it } from "vitest";
import { readLog } from "../../dist/analysis/logs/read-log.js";
import { fitBehaviour } from "../../dist/calibration/behaviour.js";
import { recovery, WORLDS } from "../../scripts/calibration-recovery.js";

const root = mkdtempSync(join(tmpdir(), "behaviour-"));
afterAll(() => rmSync(root, { recursive: true }));

/** Three agents of accuracy 0.7 on two options. Each item lists its turns, as in "AAB". */
async function fitTurns(items, confidences = ["", "", ""]) {
  const rows = items.flatMap((turns, item) =>
    turns.flatMap((answers, turn) =>
      [...answers].map((answer, k) => `q${item},m${k},${answer},A,${turn},${confidences[k]}`),
    ),
  );
  const file = join(root, "turns.csv");
  writeFileSync(file, ["item,agent,answer,truth,turn,confidence", ...rows].join("\n"));
  const members = [0, 1, 2].map((agent) => ({ agent, name: `m${agent}`, accuracy: 0.7 }));
  return fitBehaviour(await readLog([file], {}), {
    options: 2,
    correlation: 0,
    correlationSd: 0,
    difficultySd: 0,
    members,
  });
}

describe("fitBehaviour", () => {
  it("recovers each agent's values under correlated errors and difficulty", async () => {
    const agents = [
      { name: "a", accuracy: 0.7, conformity: 0.5, overconfidence: 1, abstain: 0.1 },
      { name: "b", accuracy: 0.65, conformity: 2, overconfidence: 2 },
      { name: "c", accuracy: 0.6, conformity: -0.5, overconfidence: 0.5 },
    ];
    const spreads = { options: 4, difficultySd: 0.6, correlationSd: 1 };
    const scenario = {
      replicates: 1,
      tasks: { count: 4000, ...spreads },
      agents,
      correlation: 0.5,
      discussion: { turns: 2 },
    };
    const { logs } = await exportLogs(scenario, { out: join(root, "simulated"), workers: 1 });
    const members = agents.map((agent, k) => ({ ...agent, agent: k }));
    const fit = fitBehaviour(await readLog([logs[0].file], {}), { ...spreads, correlation: 0.5, members });
    // About three standard errors.
    agents.forEach(({ conformity, overconfidence }, k) => {
      expect(Math.abs(fit.conformity[k] / conformity - 1)).toBeLessThan(0.3);
      expect(Math.abs(fit.overconfidence[k] / overconfidence - 1)).toBeLessThan(0.1);
    });
  });

  it("agrees with the closed form for a lone dissenter, and pools over agents that had no room", async () => {
    // With μ = √2·Φ⁻¹(0.7), a dissenter's margin is N(μ², 2μ²), and two others oppose it with chance 0.09 if it is
    // right and 0.49 if wrong. Then scipy gives a half as the share whose margin is below this.
    const half = 0.6383;
    const fit = await fitTurns(Array.from({ length: 200 }, (_, k) => ["AAB", k % 2 ? "AAA" : "AAB"]));
    for (const conformity of fit.conformity) expect(conformity).toBeCloseTo(half, 1);
    expect(fit.notes.join()).toMatch(/every agent heard.*pooled value/);
  });

  it("says what the log cannot tell, and what sits at a bound", async () => {
    expect(await fitTurns([["AAB"]])).toEqual({ notes: [] });
    const agreed = await fitTurns([["AAA", "AAA"]], [0.7, 1, ""]);
    expect(agreed.conformity).toBeUndefined();
    expect(agreed.overconfidence).toEqual([1, 50, 1]);
    expect(agreed.notes.join()).toMatch(/left at 1 for "m2".*bound.*"m1".*Conformity is not fitted/);
    expect((await fitTurns([["AAB", "AAB"]])).conformity).toEqual([0, 0, 0]);
    const restless = await fitTurns([
      ["AAB", "ABA"],
      ["AAB", "AAA"],
    ]);
    expect(restless.notes.join()).toMatch(/Of 3 later answers.*1 had no more support/);
  });
});

it("simulates, exports and calibrates back to the parameters", async () => {
  const rows = await recovery(WORLDS.debate, 2, 8);
  const names = ["abstain", "accuracy", "conformity", "correlation", "difficultySd", "overconfidence"];
  expect(rows.map(({ parameter }) => parameter)).toEqual(expect.arrayContaining(names));
  for (const { parameter, rmse, se } of rows) expect(rmse, parameter).toBeLessThanOrEqual(3 * se);
});
