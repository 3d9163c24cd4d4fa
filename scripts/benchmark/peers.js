// One thread, beside programs that do the same work.
import { join } from "node:path";
import { alternate, median, output, pathOf, ratios, scratch, timed } from "./programs.js";
import { comparison, figure, skipped } from "./table.js";

const PASSES = 3;
const REPLICATES = 100;
const TWINS = pathOf("test/fixtures/regression/twins.csv");

const baseline = (file) => pathOf(`scripts/baselines/${file}`);

/** Each kind of peer is prepared by a call that throws if it cannot run, and gives its command. */
const python = (file, library) => () => {
  const interpreter = process.env.PYTHON ?? "python3";
  output(interpreter, "-c", `import ${library}`);
  return [interpreter, baseline(file)];
};
const c = (file) => () => {
  output("cc", "-O2", baseline(file), "-lm", "-o", join(scratch, "peer"));
  return [join(scratch, "peer")];
};
const r = (file, library, table) => () => {
  output("Rscript", "-e", `find.package("${library}")`);
  return ["Rscript", baseline(file), table];
};

/** `measure` gives our rate and estimates. A comparison counts only if `agree` holds of them and the peer's. */
function beside(peers, { what, unit, measure, agree }) {
  const rows = [];
  const ready = peers.flatMap((peer) => {
    try {
      return [{ ...peer, command: peer.prepare() }];
    } catch (error) {
      rows.push(
        skipped(
          what,
          peer.name,
          error.message
            .trim()
            .split("\n")
            .find((line) => /Error/.test(line)) ??
            error.code ??
            "it failed",
        ),
      );
      return [];
    }
  });
  if (ready.length === 0) return rows;
  const others = ready.map(
    ({ command, size }) =>
      () =>
        JSON.parse(output(...command, size)),
  );
  const [ours, ...theirs] = alternate(PASSES, [measure, ...others]);
  const ratesOf = (passes) => passes.map((pass) => pass[`${unit}PerSecond`]);
  const shown = (passes) => `${figure(median(ratesOf(passes)))} ${unit}/s`;
  const compared = ready.map(({ name, size, least }, k) => {
    if (!agree(ours[0], theirs[k][0], size)) {
      throw new Error(`${name} gives ${JSON.stringify(theirs[k][0])}, and dissensus ${JSON.stringify(ours[0])}`);
    }
    const ratio = ratios(ratesOf(ours), ratesOf(theirs[k]));
    return comparison({ what, ours: shown(ours), against: name, theirs: shown(theirs[k]), ratio, least });
  });
  return [...compared, ...rows];
}

function simulation(scenario, tasks, peers) {
  return beside(peers, {
    what: `\`${scenario}\``,
    unit: "tasks",
    measure() {
      const input = { scenario, replicates: REPLICATES, set: { "tasks.count": tasks / REPLICATES } };
      const { warmSeconds, accuracy } = timed("simulation", input);
      return { tasksPerSecond: tasks / warmSeconds, accuracy };
    },
    agree: ({ accuracy }, theirs, size) =>
      Math.abs(accuracy - theirs.accuracy) < 4 * Math.sqrt(accuracy * (1 - accuracy) * (1 / tasks + 1 / size)),
  });
}

export const jury = () =>
  simulation("jury", 4_000_000, [
    { name: "NumPy", prepare: python("jury_numpy.py", "numpy"), size: 1_000_000, least: 2 },
    { name: "C", prepare: c("jury.c"), size: 2_000_000 },
  ]);

export const deliberation = () =>
  simulation("deliberation", 400_000, [
    { name: "SimPy", prepare: python("deliberation_simpy.py", "simpy"), size: 5000, least: 40 },
    { name: "C", prepare: c("deliberation.c"), size: 200_000, least: 0.8 },
  ]);

export const mixed = () =>
  beside([{ name: "lme4", prepare: r("mixed_lme4.R", "lme4", TWINS), size: 3, least: 20 }], {
    what: "crossed logistic mixed model",
    unit: "fits",
    measure: () => timed("mixed", { table: TWINS }),
    agree: (ours, theirs) => Math.abs(ours.sound - theirs.sound) < 0.005,
  });
