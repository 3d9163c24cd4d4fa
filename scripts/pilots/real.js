// What really happens on a log's items. It shares no code with the forecasts that it judges.
import { writeFileSync } from "node:fs";
import jStat from "jstat";
import { readLog } from "../../dist/analysis/logs/read-log.js";

/** Each item as { truth, domain, turns }, where a turn maps each agent to the answer that stands; "" is a blank. */
export function itemsOf(file, options) {
  const log = readLog([file], options);
  const numbers = [...new Set(log.turn)].sort((a, b) => a - b);
  return log.items.map((_, item) => {
    const standing = new Map();
    const turns = numbers.map((turn) => {
      for (let row = log.firstRow[item]; row < log.firstRow[item + 1]; row++)
        if (log.turn[row] === turn) standing.set(log.agents[log.agent[row]], log.labels[log.answer[row]] ?? "");
      return new Map(standing);
    });
    return { truth: log.labels[log.truth[item]], domain: log.domains[log.domain[item]] ?? "all", turns };
  });
}

export function writeLog(file, items) {
  const cell = (text) => `"${text.replaceAll('"', '""')}"`;
  const rows = items.flatMap(({ truth, domain, turns }, item) =>
    turns.flatMap((said, turn) =>
      [...said].map(([agent, answer]) => [item, cell(agent), cell(answer), cell(truth), turn, cell(domain)].join()),
    ),
  );
  writeFileSync(file, ["item,agent,answer,truth,turn,domain", ...rows].join("\n"));
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export function shuffled(list, uniform) {
  return list
    .map((entry) => [uniform(), entry])
    .sort((a, b) => a[0] - b[0])
    .map(([, entry]) => entry);
}

/** The chance that a plurality of these answers is the truth, with ties split evenly. */
export function credit(answers, truth) {
  const votes = new Map();
  for (const answer of answers) if (answer !== "") votes.set(answer, (votes.get(answer) ?? 0) + 1);
  const most = Math.max(...votes.values());
  return votes.get(truth) === most ? 1 / [...votes.values()].filter((count) => count === most).length : 0;
}

/** The vote of these agents, or of all who were asked, at one turn, over the items that they all met. */
export function voteOn(items, turn, agents) {
  const met = items.filter(({ turns }) => (agents ?? []).every((agent) => turns[0].has(agent)));
  const answersOf = (said) => (agents ? agents.map((agent) => said.get(agent)) : said.values());
  return { items: met.length, value: mean(met.map(({ truth, turns }) => credit(answersOf(turns.at(turn)), truth))) };
}

/** The same vote on `items`, if each agent erred on its own, at its rate in the `pilot`, evenly over the wrong options. */
export function independentVote(pilot, items, turn, agents, options, uniform) {
  const answers = pilot.flatMap(({ truth, turns }) =>
    [...turns.at(turn)].map(([agent, said]) => ({ agent, said, truth })),
  );
  const rates = new Map();
  const ratesOf = (agent) => {
    if (rates.has(agent)) return rates.get(agent);
    const own = answers.filter((row) => row.agent === agent);
    const known = own.length > 0 ? own : answers;
    rates.set(agent, [
      mean(known.map(({ said, truth }) => said === truth)),
      mean(known.map(({ said }) => said === "")),
    ]);
    return rates.get(agent);
  };
  const draw = (agent) => {
    const [[right, blank], place] = [ratesOf(agent), uniform()];
    return place < right ? "true" : place < right + blank ? "" : `${Math.floor(uniform() * (options - 1))}`;
  };
  const panelOf = (k) => agents ?? [...items[k % items.length].turns[0].keys()];
  return mean(Array.from({ length: 20_000 }, (_, k) => credit(panelOf(k).map(draw), "true")));
}

/** How often the last vote is right where one agent's first answer is wrong, and the reverse. */
export function discordance(items, agent) {
  const pairs = items.map(({ truth, turns }) => [
    Number(turns[0].get(agent) === truth),
    credit(turns.at(-1).values(), truth),
  ]);
  return {
    gained: mean(pairs.map(([alone, vote]) => vote * (1 - alone))),
    lost: mean(pairs.map(([alone, vote]) => alone * (1 - vote))),
  };
}

const binomialCdf = (k, n, p) => (k < 0 ? 0 : k >= n ? 1 : jStat.ibeta(1 - p, n - k, k + 1));

/** The exact power of McNemar's exact test at α 0.05, by summing over the number of discordant items. */
export function mcnemarPower(size, { gained, lost }) {
  const either = gained + lost;
  const reach = 8 * Math.sqrt(size * either) + 8;
  let power = 0;
  for (
    let count = Math.max(1, Math.floor(size * either - reach));
    count <= Math.min(size, size * either + reach);
    count++
  ) {
    let critical = Math.floor(count / 2 - 0.9 * Math.sqrt(count));
    while (2 * binomialCdf(critical, count, 0.5) > 0.05) critical--;
    const rejects = binomialCdf(critical, count, gained / either) + binomialCdf(critical, count, lost / either);
    power += rejects * (binomialCdf(count, size, either) - binomialCdf(count - 1, size, either));
  }
  return power;
}
