import { expect, test } from "vitest";
import { BUILTINS } from "../../dist/catalog/builtins.js";
import { Registry } from "../../dist/kernel/registry.js";
import { keyTerm } from "../../dist/scenario/key-terms.js";
import { editorSchema, scenarioKeys } from "../../dist/scenario/reference.js";

const registry = new Registry(BUILTINS);
const keys = scenarioKeys(registry);
const terms = Object.fromEntries(keys.map((key) => [key.path, key]));
const labelOf = (path, scenario = {}) => keyTerm(path, terms, scenario)?.title;

test("every built-in key declares its own label", () => {
  const untitled = [];
  JSON.stringify(editorSchema(registry), (_, node) => {
    for (const [key, child] of Object.entries(node?.properties ?? {})) if (!child.title) untitled.push(key);
    return node;
  });
  expect(untitled).toEqual(["$schema"]);
});

test("a label is a short phrase in plain words", () => {
  const plain = /^(Latin|Sobol|[a-z])[a-z' -]*$/;
  expect(keys.filter(({ title }) => !plain.test(title) || title.length > 35)).toEqual([]);
});

test("a meaning is one line that does not lean on the line before", () => {
  const leans = /^(It|Its|They|Their|That|Or)\b|\n/;
  expect(keys.filter(({ description }) => !description || leans.test(description))).toEqual([]);
});

const two = { agents: [{ name: "author" }, { name: "critic" }] };

test.each([
  ["agents.0.count", { agents: [{ count: 3 }] }, "number of agents"],
  ["agents.1.count", two, "number of agents (critic)"],
  ["agents.critic.count", two, "number of agents (critic)"],
  ["agents.1.count", { agents: [{}, {}] }, "number of agents (number 2)"],
  ["agents.0.update", { agents: [{ update: "voter" }] }, "update rule"],
  ["topology", { topology: "star" }, "network"],
  ["tasks.domains", {}, "mix of task domains"],
  ["evidence.overlap", {}, "overlap of evidence"],
  ["agents.1.evidence.overlap", two, "overlap of evidence (group's own evidence, critic)"],
  ["features.surface.cost", {}, "cost of faking a feature (surface)"],
  ["gates.review.threshold", {}, "pass threshold (review gate)"],
  ["gates.agenda.threshold", {}, "pass threshold (agenda gate)"],
  ["gates.review.weights.surface", {}, "weight of a feature (review gate, surface)"],
  ["power.treatment.discussion.loss", {}, "chance of losing a message (treatment arm)"],
  ["arms.narrow.agenda.coverage", { arms: { narrow: { "agenda.coverage": 0.2 } } }, "coverage of the agenda (narrow)"],
  ["nonsense", {}, undefined],
  ["discussion.nonsense", {}, undefined],
])("%s is labelled", (path, scenario, label) => {
  expect(labelOf(path, scenario)).toBe(label);
});

test("no two keys get the same label", () => {
  const labels = keys.map(({ path }) => labelOf(path.replaceAll("[]", ".0").replaceAll("NAME", "x")));
  expect(labels).not.toContain(undefined);
  expect(labels.filter((label, at) => labels.indexOf(label) !== at)).toEqual([]);
});

test("a module may give a label and a meaning, or a meaning alone, and renames no built-in key", () => {
  const params = (z) => ({
    quorum: z.int().meta({ title: "size of the quorum", description: "Votes needed" }).default(3),
    tieBreak: z.boolean().describe("Whether ties are broken").optional(),
    noise: z.boolean().meta({ title: "noisiness", description: "Whether it is noisy" }),
  });
  const all = scenarioKeys(new Registry([...BUILTINS, { kind: "protocol", name: "quorum", params, compile() {} }]));
  const at = (key) => all.find(({ path }) => path === `decision.${key}`);
  expect(at("quorum")).toMatchObject({ title: "size of the quorum", description: "Votes needed" });
  expect(at("tieBreak")).toMatchObject({ title: "tie break", description: "Whether ties are broken" });
  expect(at("noise").title).toBe("noise in a judge's score");
});
