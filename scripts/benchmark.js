// Tasks per second on one thread, beside the same work in NumPy, SimPy and C. Start-up is left out on both sides.
// Usage: npm run benchmark. Set PYTHON to an interpreter that has numpy and simpy; a peer that cannot run is skipped.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "dissensus";
import { Bench } from "tinybench";

const PASSES = 5;
const REPLICATES = 100;
const WORKLOADS = [
  { name: "jury", tasks: 1_000_000, peers: { NumPy: ["jury_numpy.py", 1_000_000], C: ["jury.c", 2_000_000] } },
  {
    name: "deliberation",
    tasks: 400_000,
    peers: { SimPy: ["deliberation_simpy.py", 10_000], C: ["deliberation.c", 400_000] },
  },
];

const scratch = mkdtempSync(join(tmpdir(), "dissensus-benchmark-"));

function runPeer(file, tasks) {
  const source = fileURLToPath(new URL(`baselines/${file}`, import.meta.url));
  const program = file.endsWith(".c") ? [join(scratch, "peer")] : [process.env.PYTHON ?? "python3", source];
  if (file.endsWith(".c")) execFileSync("cc", ["-O2", source, "-lm", "-o", program[0]]);
  return JSON.parse(execFileSync(program[0], [...program.slice(1), `${tasks}`], { stdio: ["ignore", "pipe", "pipe"] }));
}

async function runProduct({ name, tasks }) {
  let accuracy;
  const bench = new Bench({ time: 0, iterations: 2, warmupTime: 0, warmupIterations: 1, throws: true });
  bench.add(name, async () => {
    const { summary } = await run(name, {
      workers: 1,
      replicates: REPLICATES,
      set: { "tasks.count": tasks / REPLICATES },
    });
    accuracy = summary.objects().find((row) => row.metric === "accuracy").estimate;
  });
  const [{ result }] = await bench.run();
  return { tasksPerSecond: (1000 * tasks) / result.latency.mean, accuracy };
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const rows = [];
for (const workload of WORKLOADS) {
  for (const [peer, [file, tasks]] of Object.entries(workload.peers)) {
    const passes = [];
    try {
      for (let pass = 0; pass < PASSES; pass++) passes.push([runPeer(file, tasks), await runProduct(workload)]);
    } catch (error) {
      console.error(`skipped ${file}: ${error.message.trim().split("\n").at(-1)}`);
      continue;
    }
    const [theirs, ours] = passes[0];
    const error = Math.sqrt(ours.accuracy * (1 - ours.accuracy) * (1 / tasks + 1 / workload.tasks));
    if (Math.abs(ours.accuracy - theirs.accuracy) > 4 * error) {
      throw new Error(`${file} gives accuracy ${theirs.accuracy}, and dissensus ${ours.accuracy}`);
    }
    rows.push({
      workload: workload.name,
      peer,
      "peer tasks/s": median(passes.map(([other]) => other.tasksPerSecond)),
      "dissensus tasks/s": Math.round(median(passes.map(([, own]) => own.tasksPerSecond))),
      ratio: Number(median(passes.map(([other, own]) => own.tasksPerSecond / other.tasksPerSecond)).toFixed(2)),
    });
  }
}
rmSync(scratch, { recursive: true });
console.log(`${cpus()[0].model}, Node ${process.versions.node}; medians of ${PASSES} back-to-back passes`);
console.table(rows);
