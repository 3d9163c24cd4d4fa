// How the time of a whole run on one thread grows when one size is ten times as large.
import { timed } from "./programs.js";
import { figure } from "./table.js";

function growth(what, scenario, size, settingsAt) {
  const warmUp = settingsAt(size);
  const [before, after] = [size, 10 * size].map(
    (own) => timed("whole", { scenario, warmUp, set: settingsAt(own) }).seconds,
  );
  return {
    "ten times the": what,
    scenario: `\`${scenario}\``,
    from: `${figure(size)}: ${figure(before)} s`,
    to: `${figure(10 * size)}: ${figure(after)} s`,
    time: `${figure(after / before)}×`,
  };
}

const tasks = (count) => ({ replicates: 20, "tasks.count": count / 20 });
const correlations = (count) => ({
  sweep: { correlation: Array.from({ length: count }, (_, k) => (0.9 * k) / count) },
});

export const GROWTH = {
  agents: () => [
    growth("agents", "jury", 9, (count) => ({ ...tasks(400_000), "agents.0.count": count })),
    growth("agents, on a ring", "deliberation", 8, (count) => ({ ...tasks(20_000), "agents.0.count": count })),
    growth("agents, all connected", "deliberation", 8, (count) => ({
      ...tasks(1000),
      "agents.0.count": count,
      topology: "complete",
    })),
  ],
  turns: () => [growth("turns", "deliberation", 3, (turns) => ({ ...tasks(30_000), "discussion.turns": turns }))],
  rounds: () => [growth("rounds", "deliberation", 10, (rounds) => ({ ...tasks(2000), rounds }))],
  cells: () => [
    growth("cells", "jury", 500, (count) => ({ replicates: 2, "tasks.count": 10, ...correlations(count) })),
  ],
};
