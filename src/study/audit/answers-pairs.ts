import { findingsOf } from "../../inference/monte-carlo.js";
import { pairBlocks } from "../../measures/item-pairs.js";
import { type Finding, withheld } from "../../measures/measure.js";
import { boundedByCorrelation, pairQuantities, pooledQuantities } from "../../measures/pair-statistics.js";
import { SharedItems } from "../../measures/shared-items.js";
import { TRUTH } from "../../records/item-record.js";
import { sumOf } from "../../stats/sums.js";
import { blocksFor, type Items } from "./answers-items.js";

/** A correlation on fewer items than this is visibly biased. */
const FEW_SHARED = 30;

/** The means over pairs of agents, each pair on the items that both were asked. */
export function pairFindings(all: Items, items: Int32Array, notes: string[]): Finding[] {
  const agents = all.log.agents.length;
  const panel = sumOf(all.asked) / items.length;
  const blocks = blocksFor(items.length, (panel * panel) / 2);
  const shared = new SharedItems(agents);
  for (const [{ first }, block] of all.inBlocks(items, blocks)) {
    if (first) shared.add(first.agents, first.stances, TRUTH, block);
  }
  const pairs = pairBlocks(shared, agents, blocks, items.length);
  const quantities = [...pairQuantities(pairs, panel), ...(panel < agents ? pooledQuantities(pairs, panel) : [])];
  const findings = findingsOf({}, quantities, pairs.blocks);
  if (pairs.count === 0) {
    const reason =
      all.asked.filter((count) => count > 0).length < 2
        ? "there is only one agent at the first turn"
        : "no two agents were asked the same item at the first turn";
    return findings.map((finding) => withheld(finding, reason));
  }
  if (panel < agents) {
    notes.push(
      `Not every agent was asked every item. Pairs use the items they share, and effectiveAgents is out of the ${+panel.toFixed(2)} asked on an average item.`,
    );
  }
  if (pairs.shared < FEW_SHARED * pairs.count) {
    notes.push(
      `A pair shares only ${+(pairs.shared / pairs.count).toFixed(1)} items on average. That biases errorCorrelation, effectiveAgents and yuleQ, and their intervals do not allow for it.${panel < agents ? " Prefer pooledErrorCorrelation and pooledEffectiveAgents." : ""}`,
    );
  }
  // Each count of agents follows the correlation that it is made from.
  return findings.map((row, k) =>
    row.metric.endsWith("Agents")
      ? { ...boundedByCorrelation(row, findings[k - 1], panel), labels: { agents: panel } }
      : row,
  );
}
