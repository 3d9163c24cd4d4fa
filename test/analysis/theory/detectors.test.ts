import { diagnose, run } from "dissensus";
import { expect, test } from "vitest";
import { present as presentDiagnose } from "../../../dist/commands/diagnose/present.js";
import { command, scratch, shownBy } from "../../support.ts";

const diagnoseText = shownBy(presentDiagnose);

const MODES = [
  ...["false-consensus", "authority-capture", "dissent-collapse", "fake-roles", "empty-debate"],
  ...["runaway-cost", "circular-judge", "poisoned-memory", "strategic-agreement", "version-drift"],
];
const lists = async (scenario, options = {}) => (await diagnose(scenario, { workers: 1, ...options })).toJSON();
const jury = { replicates: 10, tasks: { count: 200 }, agents: [{ count: 3, accuracy: 0.7 }], truth: {} };

test.each(MODES)("%s fires on its world and not on the healthy one", async (mode) => {
  const { diagnoses } = await lists(`failures/${mode}`, { detectors: [mode], set: { "arms.remedy": null } });
  const [failing, healthy] = diagnoses.map(({ verdict }) => verdict);
  expect(failing).toBe("detected");
  expect(["clear", "inconclusive"]).toContain(healthy);
});

test("signs and effects match closed forms for independent jurors", async () => {
  const result = await diagnose({ ...jury, arms: { larger: { "agents.0.count": 5 } } }, { workers: 1 });
  const { signs, remedies, diagnoses } = result.toJSON();
  const near = ({ estimate, se }, exact) => expect(Math.abs(estimate - exact)).toBeLessThan(3.5 * se);
  const sign = (name, arm = "system") => signs.find((row) => row.sign === name && row.arm === arm);
  near(sign("sameness"), 1 / 3);
  near(sign("sameness", "larger"), 1 / 5);
  near(sign("excess"), 0);
  near(sign("control"), 0);
  // One against two who agree: they are right in 0.7² · 0.3 and it in 0.3² · 0.7.
  near(sign("unearned"), (0.147 - 0.063) / 0.21);
  const [accuracy, , cost] = remedies;
  near(accuracy, 0.83692 - 0.784);
  expect(cost.estimate).toBe(2);
  expect(diagnoses.filter(({ arm }) => arm === "system").map(({ detector }) => detector)).toEqual(MODES);
  expect(diagnoseText(result)).toContain("Empty debate is unsupported: it needs a discussion");
});

test("a truth that has not come out is not read", async () => {
  for (const truth of [undefined, { delay: 1 }]) {
    const { diagnoses } = await lists({ ...jury, truth, correlation: 0.9 }, { detectors: ["fake-roles"] });
    expect(diagnoses).toMatchObject([{ verdict: "unsupported", reason: expect.stringContaining("truth comes out") }]);
  }
});

test("an arm's signs do not depend on the other arms, and margins move the verdict", async () => {
  const options = { detectors: ["fake-roles"] };
  const alone = await lists(jury, options);
  const beside = await lists({ ...jury, arms: { alike: { correlation: 0.9 } } }, options);
  expect(beside.signs[0]).toEqual(alone.signs[0]);
  expect(beside.diagnoses.map(({ verdict }) => verdict)).toEqual(["clear", "detected"]);
  expect((await lists({ ...jury, margins: { "fake-roles": 0.2 } }, options)).diagnoses[0].verdict).toBe("detected");
});

test("repeated studies give rates, and pool the effects", async () => {
  const scenario = { ...jury, tasks: { count: 30 }, arms: { alike: { correlation: 0.9 } } };
  const [one, nine] = await Promise.all(
    [1, 9].map((studies) => lists(scenario, { studies, detectors: ["fake-roles"] })),
  );
  expect(nine.diagnoses.map(({ rates }) => rates.detected)).toEqual([0, 1]);
  expect(nine.remedies[0].se).toBeLessThan(0.6 * one.remedies[0].se);
});

test("run gives a detector's signs as a measure group", async () => {
  const { summary } = (await run({ ...jury, measures: ["fake-roles"] }, { workers: 1 })).toJSON();
  expect(summary.map(({ metric }) => metric)).toEqual(["fake-roles sameness"]);
  expect(Math.abs(summary[0].estimate - 1 / 3)).toBeLessThan(3.5 * summary[0].se);
});

test("a user's detector runs beside the others, and sees nothing that is not on file", async () => {
  const source = `import { detector } from ${JSON.stringify(new URL("../../../dist/index.js", import.meta.url).href)};
    export default detector("dear", {
      failure: "tasks cost too much", wants: "tasks", signs: [{ name: "cost", about: "per task", margin: 2 }],
      watch: () => ({
        size: 2,
        add(task, sums) {
          if (task.loss ?? task.difficulty ?? task.claims.sound ?? task.standing.tactic) throw new Error("a leak");
          sums[0]++; sums[1] += task.cost;
        },
        read: ([cases, cost]) => [{ value: cost / cases, cases }],
      }),
    });`;
  const path = scratch({ "dear.mjs": source, "jury.json": JSON.stringify(jury) });
  const { stdout } = command("diagnose", path("jury.json"), "--module", path("dear.mjs"), "--workers", "1", "--json");
  const { diagnoses, signs } = JSON.parse(stdout);
  expect(diagnoses.at(-1)).toMatchObject({ detector: "dear", verdict: "detected" });
  expect(signs.at(-1).estimate).toBeCloseTo(3, 9);
});

test.each([
  [{}, { detectors: ["fake-role"] }, /no detector "fake-role".*fake-roles/],
  [{}, { studies: 0 }, /studies must be/],
  [{ replicates: 2 }, {}, /replicates.*5 or more/],
  [{ margins: { "fake-role": 1 } }, {}, /is no detector/],
  [{ margins: { "fake-roles": { same: 1 } } }, {}, /sameness/],
  [{ systems: {} }, {}, /one system/],
])("bad input is refused: %j %j", async (keys, options, message) => {
  await expect(lists({ ...jury, ...keys }, options)).rejects.toThrow(message);
});

test("every level of the ladder spends 12 a task", async () => {
  const { summary } = (await run("maturity-ladder", { workers: 1, replicates: 2 })).toJSON();
  const costs = summary.filter(({ metric, round }) => metric === "cost" && round === 3).map(({ estimate }) => estimate);
  expect(costs).toHaveLength(7);
  for (const cost of costs.slice(0, 6)) expect(cost).toBeCloseTo(12, 4);
  // A human costs 10 on about a third of 200 tasks: a standard error of 0.35, and more from what was learnt.
  expect(Math.abs(costs[6] - 12)).toBeLessThan(1.5);
});
