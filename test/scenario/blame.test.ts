import { power, run } from "dissensus";
import { expect, test } from "vitest";
import { scratch } from "../support.ts";

const FILE = `replicates: 2
tasks: { count: 5 }
agents: [{ count: 2, conformity: 1 }]
correlation: [[1, 0.2], [0.2, 1]]
discussion: { turns: 1 }
sweep: { discussion.latency: [0, 1] }
`;

const faultOf = (options, text = FILE) =>
  run(scratch({ "a.yaml": text })("a.yaml"), { workers: 1, ...options }).catch(({ message }) => message);

test.each([
  [{ set: { "tasks.options": 1 } }, /^option set tasks.options: must be at least 2/],
  [{ set: { "taks.count": 1 } }, /^option set taks.count: taks: unknown key/],
  [{ set: { decision: { protocl: "jury" } } }, /^option set decision: decision.protocl: unknown key/],
  [{ set: { sweep: { rounds: [0] } } }, /^option set sweep: rounds: must be at least 1/],
  [{ set: { "gates.review.threshold": "x" } }, /^option set gates.review.threshold: /],
  [{ set: { "agents.0.count": 3 }, seed: 2 }, /^option set agents.0.count: correlation\S* \(.*a.yaml, line 4\): /],
  [{ set: { "discussion.turns": 0 } }, /^option set discussion.turns: discussion.latency \(.*line 6\): can have no/],
  [{ replicates: 0 }, /^option replicates: must be at least 1/],
  [{ set: { replicates: 0 } }, /^option set replicates: must be at least 1/],
  [{ seed: 1.5 }, /^option seed: /],
])("%j is blamed on its option", async (options, message) => {
  expect(await faultOf(options)).toMatch(message);
});

test("a command's own option is named, and not the key that it sets", async () => {
  await expect(power("vote-or-single", { replicates: 0 })).rejects.toThrow(/^option replicates: must be at least/);
});

test("a fault of the file stays the file's, beside an override of the same section", async () => {
  const text = FILE.replace("count: 2", "count: 3");
  expect(await faultOf({ set: { "agents.0.accuracy": 0.6 } }, text)).toMatch(/^\S*a.yaml, line 4: correlation/);
});
