// How well forecasts from a pilot hold on the rest of a real log. It prints one line of JSON for each pilot, and
// scripts/pilot-tables.js makes the manual's tables from those lines.
// Usage, after a build: node scripts/pilot-forecasts.js [--pilots 20] [--ignore COLUMN]… LOG… > forecasts.jsonl
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, parse } from "node:path";
import { parseArgs } from "node:util";
import { calibrate, power, run } from "../dist/index.js";
import { uniformStream } from "../dist/kernel/stream.js";
import { discordance, independentVote, itemsOf, mcnemarPower, shuffled, voteOn, writeLog } from "./pilots/real.js";

const SIZES = [100, 200];
/** A pilot is judged only if at least as many items are left. */
const FEWEST_LEFT = 100;
/** The smallest effect of interest. */
const EFFECT = 0.03;
/** A crowd's pilot is also thinned to this many answers an item, and asked about the whole panel. */
const THINNED = 3;

const { values, positionals: files } = parseArgs({
  options: { pilots: { type: "string", default: "20" }, ignore: { type: "string", multiple: true } },
  allowPositionals: true,
});
const folder = mkdtempSync(join(tmpdir(), "pilots-"));
const workers = 1;

async function fitted(items) {
  writeLog(join(folder, "pilot.csv"), items);
  return (await calibrate(join(folder, "pilot.csv"), { workers })).toJSON();
}

async function forecast(scenario, set) {
  const { summary } = (await run(scenario, { workers, set: { ...set, measures: ["accuracy"] } })).toJSON();
  const { estimate, lower, upper, simulated } = summary.find(({ metric }) => metric === "accuracy");
  return { estimate, lower, upper, simulated };
}

/** The size with and without a declared effect, and its real power on these items. */
async function sizes(scenario, items, set = { "power.simulations": 1000, "power.assurance": false }) {
  const real = discordance(items, scenario.agents[0].name);
  const half = (real.gained + real.lost) / 2;
  const sizeFor = async (effect) => (await power(scenario, { workers, set, effect })).toJSON().required[0].size;
  const [safe, declared] = [await sizeFor(undefined), await sizeFor(EFFECT)];
  return {
    safe: { size: safe, power: safe && mcnemarPower(safe, real) },
    declared: { size: declared, power: mcnemarPower(declared, { gained: half + EFFECT / 2, lost: half - EFFECT / 2 }) },
  };
}

async function judge(pilot, rest, uniform) {
  const { scenario, quality } = await fitted(pilot);
  const { agents, panel, discussion, tasks } = scenario;
  const arm = async (set, turn, some, from = scenario, seen = pilot) => ({
    ...(await forecast(from, set)),
    real: voteOn(
      rest,
      turn,
      some?.map(({ name }) => name),
    ),
    raw: voteOn(
      seen,
      turn,
      some?.map(({ name }) => name),
    ),
    independent: independentVote(
      seen,
      rest,
      turn,
      some?.map(({ name }) => name),
      tasks.options,
      uniform,
    ),
  });
  const arms = { vote: await arm({}, -1), best: await arm(scenario.power.control, 0, agents.slice(0, 1)) };
  if (!panel && !discussion && agents.length > 3)
    arms.bestThree = await arm({ agents: agents.slice(0, 3) }, 0, agents.slice(0, 3));
  if (panel && !discussion) {
    const thin = pilot.map((item) => ({
      ...item,
      turns: [new Map(shuffled([...item.turns[0]], uniform).slice(0, THINNED))],
    }));
    arms.largerPanel = await arm({ "panel.size": panel.size }, 0, undefined, (await fitted(thin)).scenario, thin);
  }
  return {
    verdict: quality.verdict,
    arms,
    ...(!panel && pilot.length === SIZES.at(-1) && (await sizes(scenario, rest))),
  };
}

try {
  for (const file of files) {
    const items = itemsOf(file, { ignore: values.ignore });
    const log = `${parse(file).name}${values.ignore ? ", in part" : ""}`;
    const { scenario, quality } = await fitted(items);
    const { simulated } = await forecast(scenario, {});
    const whole = { verdict: quality.verdict, simulated, real: voteOn(items, -1).value };
    console.log(
      JSON.stringify({ log, items: items.length, whole, ...(!scenario.panel && (await sizes(scenario, items, {}))) }),
    );
    for (const size of SIZES.filter((own) => own + FEWEST_LEFT <= items.length)) {
      for (let pilot = 0; pilot < Number(values.pilots); pilot++) {
        const uniform = uniformStream(pilot, `pilot of ${size}`);
        const order = shuffled(items, uniform);
        console.log(JSON.stringify({ log, size, ...(await judge(order.slice(0, size), order.slice(size), uniform)) }));
      }
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}
