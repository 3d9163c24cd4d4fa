// Times one call of the library, and prints a line of JSON. Usage: node timed.js NAME JSON
import { analyze, run } from "dissensus";
import { Bench } from "tinybench";

/** The share of a run that is left out as start-up: threads starting, and code being compiled. */
const WARM_UP = 0.2;

async function simulation({ scenario, ...options }) {
  const start = performance.now();
  let warm;
  let end;
  const onProgress = ({ share }) => {
    end = performance.now();
    if (share >= WARM_UP) warm ??= { share, at: end };
  };
  const { summary } = (await run(scenario, { workers: 1, ...options, onProgress })).toJSON();
  return {
    seconds: (performance.now() - start) / 1000,
    warmSeconds: (end - warm.at) / 1000 / (1 - warm.share),
    accuracy: summary.find(({ metric }) => metric === "accuracy").estimate,
  };
}

async function whole({ scenario, warmUp, set }) {
  await run(scenario, { workers: 1, set: warmUp });
  return simulation({ scenario, set });
}

async function mixed({ table }) {
  let fit;
  const bench = new Bench({ time: 700, iterations: 5, warmupTime: 500, warmupIterations: 5, throws: true });
  bench.add("fit", async () => {
    fit = await analyze(table, { outcome: "passed", fixed: ["sound", "length"], random: ["task", "claim"] });
  });
  const [{ result }] = await bench.run();
  const sound = fit.toJSON().fixed.find(({ term }) => term === "sound").estimate;
  return { fitsPerSecond: 1000 / result.latency.mean, sound };
}

const [name, input] = process.argv.slice(2);
console.log(JSON.stringify(await { simulation, whole, mixed }[name](JSON.parse(input))));
