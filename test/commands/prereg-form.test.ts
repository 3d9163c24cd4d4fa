import { power } from "dissensus";
import { expect, test } from "vitest";
import { planPower } from "../../dist/commands/power/power.js";
import { preregWriter } from "../../dist/commands/prereg/prereg.js";
import { scratch } from "../support.js";
import { FITTED, QUICK, sectionOf, VOTE, written } from "./prereg-support.js";

const pilot = { files: ["pilot.csv"], agents: 3, items: 200 };
const PILOTED = { ...FITTED, calibration: { fitted: FITTED.calibration.fitted, pilot } };
const textOf = async (scenario, options = {}) => (await written(scenario, options)).markdown;
const withPower = (scenario, keys) => ({ ...scenario, power: { ...scenario.power, ...keys } });

const SIZED = { size: 900, lower: 300, upper: 1200, obstacle: null, reason: null };
const FORECAST = { estimate: 0.06, lower: 0.03, upper: 0.09, simulationSe: 0.001 };
const PILOTS = { pilotEstimate: 0.06, pilotLower: 0.03, pilotUpper: 0.09 };

/** The text for rows that are set by hand, so that each figure in it is known. */
async function withRows(scenario, { required = {}, effect = {}, arms = [{}, {}] }) {
  const lists = (await power(scenario, QUICK)).toJSON();
  const { markdown } = preregWriter((await planPower(scenario, QUICK)).setup)({
    ...lists,
    required: lists.required.map((row) => ({ ...row, ...SIZED, ...required })),
    effect: lists.effect.map((row) => ({ ...row, ...effect })),
    arms: lists.arms.map((row, k) => ({ ...row, ...arms[k % 2] })),
  });
  expect(markdown).not.toMatch(/undefined|NaN|\[object|\bnull\b(?! world)/);
  return markdown;
}

test("its headings are those of OSF's form, in order", async () => {
  const form = {
    "Study Information": "Title, Description, Hypotheses",
    "Design Plan": "Study type, Blinding, Study design, Randomization",
    "Sampling Plan":
      "Existing data, Explanation of existing data, Data collection procedures, Sample size, Sample size rationale, Stopping rule",
    Variables: "Manipulated variables, Measured variables, Indices",
    "Analysis Plan":
      "Statistical models, Transformations, Inference criteria, Data exclusion, Missing data, Exploratory analysis",
  };
  const headings = Object.entries(form).flatMap(([part, own]) => [
    `## ${part}`,
    ...own.split(", ").map((name) => `### ${name}`),
  ]);
  for (const scenario of [VOTE, PILOTED, withPower({}, { factors: {}, sizes: [10] })])
    expect((await textOf(scenario)).split("\n## Other\n")[0].match(/^#{2,3} .*/gm)).toEqual(headings);
});

test("with no pilot it claims none, and marks what the authors must supply", async () => {
  const markdown = await textOf(VOTE);
  expect(markdown.split("## Other")[0].match(/.*pilot.*/g)).toEqual([expect.stringContaining("No value was fitted")]);
  expect(markdown).toContain("**Control:** the answer of the agent `agent-1` alone.\n");
  expect(markdown).toContain(
    "No smallest effect of interest was declared. The calculation rests on the effect that the model's",
  );
  expect(markdown).toContain("Intervals hold Monte Carlo error only");
  expect(sectionOf(markdown, "Data collection procedures")).toMatch(/To fill in: the item pool.*version.*prompts/s);
});

test("the control is said to be the pilot's best only while it is", async () => {
  const markdown = await textOf(PILOTED);
  expect(markdown).toContain("the agent `a.1` alone. This agent was chosen on the pilot");
  expect(markdown).toContain("the plurality vote of all 3 agents (`a.1`, `b` and `c`)");
  expect(markdown).toContain("the choice of `a.1`");
  for (const agents of [FITTED.agents.toReversed(), FITTED.agents.slice(1)]) {
    const path = scratch();
    const changed = await textOf({ ...PILOTED, agents }, { out: path("out") });
    expect(changed).toContain("The authors chose this agent; the pilot's best was `a.1`");
    for (const text of [changed, await textOf(path("out/scenario.yaml"))])
      expect(text).not.toMatch(/chosen on the pilot|the choice of/);
  }
});

test("only those who report are said to vote", async () => {
  const markdown = await textOf({ ...VOTE, agents: [{ count: 6 }], topology: "groups", discussion: { turns: 2 } });
  expect(markdown).toContain("vote of 2 of the 6 agents (`agent-1` and `agent-4`), after 2 turns of discussion");
});

test("it gives the sampling, the exclusion of the pilot, ties, blanks and the stopping rule", async () => {
  const markdown = await textOf({
    ...withPower(PILOTED, { shares: "answers" }),
    seed: 42,
    tasks: { domains: { law: 3, art: 1 } },
  });
  expect(sectionOf(markdown, "Data collection procedures")).toMatch(
    /without replacement.*less the pilot's own items.*`law` 75% and `art` 25%.*shared by all arms.*collected once/,
  );
  expect(sectionOf(markdown, "Randomization")).toContain("The seed 42");
  expect(sectionOf(markdown, "Data exclusion")).toContain("The pilot's items are excluded");
  expect(sectionOf(markdown, "Measured variables")).toMatch(/tie for the most votes is broken at random, evenly/);
  expect(sectionOf(markdown, "Missing data")).toMatch(/wrong for the agent.*left out of a vote.*no answer is wrong/);
  expect(sectionOf(markdown, "Stopping rule")).toContain("no interim looks");

  const pooled = await textOf(withPower(VOTE, { treatment: { "decision.protocol": "evidence" }, shares: "none" }));
  expect(pooled).toMatch(/Each arm has its own sample.*highest score under `evidence`/s);
  expect(pooled).not.toMatch(/most votes|out of a vote/);
});

test("a poor fit opens the text, and another describes the pilot", async () => {
  const fitted = (verdict) =>
    textOf({ ...PILOTED, calibration: { ...PILOTED.calibration, fit: { verdict, summary: "Off by *0.1*" } } });
  expect((await fitted("poor")).split("\n\n")[1]).toMatch(/^\*\*Warning.* Off by \\\*0.1\\\*\.$/);
  const fair = await fitted("fair");
  expect(fair).not.toContain("Warning");
  expect(sectionOf(fair, "Explanation of existing data")).toContain("Off by");
});

test("a declared effect is told apart from the pilot's forecast", async () => {
  const markdown = await withRows(withPower(PILOTED, { effect: 0.04 }), {
    required: { basis: "declared", effect: 0.04 },
    effect: { ...FORECAST, estimate: 0.04, ...PILOTS },
    arms: [{ source: "log" }, { source: "corrected model" }],
  });
  expect(sectionOf(markdown, "Explanation of existing data")).toMatch(
    /From the pilot.*how often the arms disagree\.\n.*Declared.*smallest effect of interest for H1.*\n.*`control`: computed from.*`treatment`: simulated, and corrected/,
  );
  expect(markdown).toContain("declared to be **0.04**");
  expect(markdown).toContain("| H1 | 0.04 | 0.0600 (0.0300 to 0.0900) |");
  expect(markdown).toContain("Intervals allow for the pilot's sampling error");
  expect(markdown).not.toMatch(/safeguard|Monte Carlo error only|forecast effect/);
});

test("with no declared effect the size is a safeguard, or is withheld", async () => {
  const effect = { ...FORECAST, ...PILOTS };
  const required = { basis: "pilot", effect: 0.045, plainSize: 500, simulationLower: 480, simulationUpper: 520 };
  const markdown = await withRows(PILOTED, { required, effect });
  expect(markdown).toMatch(/From the pilot.*the forecast effect of H1, on which the calculation rests/);
  expect(sectionOf(markdown, "Sample size")).toMatch(/\*\*900 tasks per arm\*\*, a safeguard size.*300 to 1,200/);
  expect(sectionOf(markdown, "Sample size rationale")).toMatch(
    /No smallest effect.*pilot forecasts.*nine times in ten.*effect of 0.0450.*exact, 500 \(480 to 520\) tasks/s,
  );
  const swept = await withRows({ ...PILOTED, sweep: { "power.alpha": [0.05, 0.01] } }, { required, effect });
  expect(swept).toContain("| 0.01 | 0.0450 | 500 (480 to 520) |");

  const withheld = { ...required, size: null, obstacle: "pilot", reason: "give --effect, or a larger pilot" };
  const none = await withRows(PILOTED, { required: withheld, effect });
  expect(sectionOf(none, "Sample size")).toMatch(/no sample size\*\*: give --effect.*To fill in/s);
  expect(none).not.toContain("safeguard");
});

test("unequal arms each have their size", async () => {
  const scenario = withPower(VOTE, { shares: "none", allocation: { control: 3 } });
  const markdown = await withRows(scenario, { arms: [{ size: 900 }, { size: 300 }] });
  expect(markdown).toContain("in the ratio 3 : 1");
  expect(sectionOf(markdown, "Sample size")).toMatch(
    /900 tasks in the largest arm.*900 in `control` and 300 in `treatment`/,
  );
  expect(markdown).not.toContain("equal size");
});

test("a crowd is listed only at the end", async () => {
  const agents = Array.from({ length: 176 }, (_, k) => ({ name: `worker${k}`, accuracy: 0.8 - k / 1000 }));
  const entries = agents.flatMap((agent, k) =>
    Object.entries(agent).map(([key, value]) => [`agents.${k}.${key}`, value]),
  );
  const calibration = { pilot: { ...pilot, agents: 176 }, fitted: Object.fromEntries(entries) };
  const [plan, tables] = (await textOf({ agents, power: VOTE.power, calibration })).split("### Assumptions");
  expect(new Set(plan.match(/worker\d+/g))).toEqual(new Set(["worker0"]));
  expect(plan).toContain("all 176 agents");
  expect(tables.match(/^\| worker/gm)).toHaveLength(176);
});
