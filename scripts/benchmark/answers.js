// The time to an answer: whole commands on one thread, start-up included, beside a peer or an earlier build.
import { join } from "node:path";
import { alternate, COMMAND, median, node, output, pathOf, ratios, scratch } from "./programs.js";
import { comparison, figure, skipped } from "./table.js";

const PASSES = 3;
const { EARLIER, PILOT, PYTHON = "python3" } = process.env;

const timing = (work) => () => {
  const start = performance.now();
  const printed = work();
  return { seconds: (performance.now() - start) / 1000, printed };
};
const command = (build, ...args) => timing(() => node(build, ...args, "--workers", "1", "--json"));

function row(what, against, sides, under, check = () => {}) {
  const passes = alternate(PASSES, sides);
  check(...passes.map(([{ printed }]) => JSON.parse(printed)));
  const [ours, theirs] = passes.map((own) => own.map(({ seconds }) => seconds));
  const shown = (times) => `${figure(median(times))} s`;
  return [comparison({ what, ours: shown(ours), against, theirs: shown(theirs), ratio: ratios(ours, theirs), under })];
}

/** `argsOf` gives the command line for a build. */
function besideEarlier(what, under, argsOf) {
  if (!EARLIER) return [skipped(what, "earlier", "EARLIER is not set")];
  return row(
    what,
    "earlier",
    [COMMAND, EARLIER].map((build) => command(build, ...argsOf(build))),
    under,
  );
}

export function panel() {
  const what = "`power` on 15 agents, to ±3%";
  try {
    output(PYTHON, "-c", "import numpy, scipy");
  } catch {
    return [skipped(what, "NumPy", "it needs numpy and scipy")];
  }
  const sides = [
    command(COMMAND, "power", pathOf("scripts/baselines/panel.yaml")),
    timing(() => output(PYTHON, pathOf("scripts/baselines/panel_numpy.py"))),
  ];
  return row(what, "NumPy", sides, 1, ({ required: [{ size, lower, upper }] }, { required }) => {
    if (upper - lower > 0.06 * size || Math.abs(size - required) > 0.06 * size)
      throw new Error(`NumPy gives ${required}, and dissensus ${size} (${lower} to ${upper})`);
  });
}

export function pilot() {
  if (!PILOT) return [skipped("`power` on a pilot", "earlier", "PILOT is not set")];
  const fitted = new Map();
  const scenarioOf = (build) => {
    const file = join(scratch, `pilot-${fitted.size}.yaml`);
    if (!fitted.has(build)) node(build, "calibrate", PILOT, "--out", fitted.set(build, file).get(build));
    return fitted.get(build);
  };
  return ["power", "prereg"].flatMap((name) =>
    besideEarlier(`\`${name}\` on a pilot`, 0.1, (build) => [name, scenarioOf(build)]),
  );
}

export function measures() {
  const jury = (set) =>
    command(COMMAND, "run", "jury", "--replicates", "100", "--set", "tasks.count=20000", "--set", set);
  return row(
    "`run jury`, default measures",
    "`accuracy` alone",
    [jury("measures=null"), jury("measures=[accuracy]")],
    2,
  );
}

export const halfLife = () => besideEarlier("`half-life gamed-gates`", 0.5, () => ["half-life", "gamed-gates"]);
export const death = () => besideEarlier("`check death --quick`", 0.5, () => ["check", "death", "--quick"]);
