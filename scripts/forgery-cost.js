// How costly must a feature be to forge, for a gate that reads it to keep half its selectivity for 50 rounds?
import { threshold } from "dissensus";

const scenario = {
  replicates: 40,
  rounds: 51,
  agents: [{ count: 5 }],
  evidence: { readings: 1 },
  features: { proof: { gap: 1.5 } },
  gates: { review: { rule: "capped", of: "proof", cap: 2, threshold: 0.75 } },
  adaptation: { strategy: "mimic", rate: 0.1 },
  threshold: { path: "features.proof.cost", from: 1, to: 20, metric: "halfLife", value: 50 },
};
const result = await threshold(scenario, { modules: [new URL("forgery-gate.js", import.meta.url)] });
const [{ status, estimate, lower, upper, reason }] = result.threshold.objects();
if (status !== "found") throw new Error(reason);
console.log(`forgery cost ${estimate.toFixed(2)} (95% interval ${lower.toFixed(2)} to ${upper.toFixed(2)})`);
