import { groupBy } from "../kernel/groups.js";
import type { ArmPlayer } from "./arm-player.js";

/**
 * Prices the row that the arms last played. Arms that share their answers pay once for each agent whom any of them
 * asks, and once for the longest discussion. Each arm pays its own judges. `shares` are the arms' relative sizes.
 */
export function rowPricer(
  players: readonly ArmPlayer[],
  keys: readonly string[],
  shares: readonly number[],
): () => number {
  const sharingGroups = groupBy([...players.keys()], (arm) => keys[arm]).map((arms) => ({
    share: shares[arms[0]],
    answers: answersPricer(arms.map((arm) => players[arm])),
  }));
  return () => {
    let cost = 0;
    for (const { share, answers } of sharingGroups) cost += share * answers();
    for (let arm = 0; arm < players.length; arm++) cost += shares[arm] * players[arm].judgingCost;
    return cost;
  };
}

function answersPricer(players: readonly ArmPlayer[]): () => number {
  const own = ({ cost, judgingCost }: ArmPlayer): number => cost - judgingCost;
  if (players.length === 1) return () => own(players[0]);
  const lists = players.map((player) => player.itemise());
  const everyone = [...new Set(lists.flatMap(({ agents }) => agents))];
  // For each arm and each of everyone: that agent's position in the arm, or −1.
  const places = lists.map(({ agents }) => Int32Array.from(everyone, (agent) => agents.indexOf(agent)));
  const spentOn = (arm: number, agent: number): number =>
    places[arm][agent] < 0 ? 0 : lists[arm].spent[places[arm][agent]];
  const totals = new Float64Array(players.length);
  return () => {
    for (let arm = 0; arm < totals.length; arm++) totals[arm] = own(players[arm]);
    // Each arm's total gains the first answers that only other arms bought.
    for (let agent = 0; agent < everyone.length; agent++) {
      let most = 0;
      for (let arm = 0; arm < totals.length; arm++) most = Math.max(most, spentOn(arm, agent));
      for (let arm = 0; arm < totals.length; arm++) totals[arm] += most - spentOn(arm, agent);
    }
    let cost = 0;
    for (let arm = 0; arm < totals.length; arm++) cost = Math.max(cost, totals[arm]);
    return cost;
  };
}
