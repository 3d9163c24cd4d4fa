// For a theorist: what a larger jury gains as its members' errors grow alike.
import { run } from "dissensus";

const { summary } = await run({
  agents: [{ accuracy: 0.7 }],
  measures: ["accuracy"],
  sweep: { "agents.0.count": [3, 9], correlation: [0, 0.5, 1] },
});

const accuracy = summary
  .filter((row) => row.metric === "accuracy")
  .select({ "agents.0.count": "jurors" }, "correlation", "estimate", "se", "lower", "upper");

process.stdout.write(accuracy.toCSV());
