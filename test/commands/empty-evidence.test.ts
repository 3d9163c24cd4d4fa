import { check } from "dissensus";
import { expect, test } from "vitest";
import { written } from "./experiment-support.js";

test("always claiming the commonest truth is no better than a guess", async () => {
  const truths = Array.from({ length: 100 }, (_, task) => (task < 70 ? "A" : "BCD"[task % 3]));
  const rows = (header, of) => [header, ...truths.map((truth, task) => `system,q${task},${of(truth)}`)].join("\n");
  const folder = {
    "trials.csv": rows("arm,task,truth", (truth) => truth),
    "claims.csv": rows("arm,task,claim,agent,option,sound,unique,voiced,passed", (truth) =>
      truth === "A" ? "a,Ann,A,yes,yes,yes,aggregation" : "a,Ann,A,no,yes,yes,agenda",
    ),
  };
  const files = ["one", "two"].flatMap((system) =>
    Object.entries(folder).map(([name, text]) => [`law/${system}/${name}`, text]),
  );
  const design = "domain,system,arm,rounds,gates,options\nlaw,one,system,1,review,4\nlaw,two,system,1,review,4\n";
  const logs = written({ "design.csv": design, ...Object.fromEntries(files) });
  const { clauses } = (
    await check({ domains: ["law", "maths"], expect: { selectivity: "inconclusive" } }, { logs })
  ).toJSON();
  // The gate sorts them perfectly, and a share of 0.7 sound would beat one in four.
  const separation = clauses.find(({ clause, domain }) => clause === "separation" && domain === "law");
  expect(separation).toMatchObject({ estimate: 1, finding: "open", reason: expect.stringMatching(/guesses/) });
});

test("a death condition is not judged on an oracle", async () => {
  const set = { "decision.protocol": "bayes-features", features: { lineage: { gap: 4 } } };
  await expect(check("death/02-increment-noise", { set, workers: 1 })).rejects.toThrow(/an oracle is no real group/);
});
