// How each channel of decay answers each probe, how often attribution names exactly the channels that are on,
// and how often the worlds of scenarios/reversibility.yaml show equal gaps and opposite reversibility.
// Usage: node scripts/channel-attribution.js [SEEDS] [answers|members|revival|reversibility ...]
import { readFileSync } from "node:fs";
import { run } from "dissensus";
import { parse } from "yaml";

const [count = 200, ...asked] = process.argv.slice(2);
const seeds = Array.from({ length: Number(count) }, (_, k) => k + 1);

const GROUP = {
  tasks: { count: 50 },
  agents: [{ count: 6 }],
  evidence: { readings: 1, reliability: 0.7 },
  features: { cue: { gap: 1.2 } },
  gates: { review: { weights: { cue: 1 }, threshold: 0.6 } },
  measures: ["dynamics"],
};
const CHANNELS = {
  absorption: { absorption: {} },
  chilling: { chilling: {} },
  imitation: { adaptation: { strategy: "mimic", rate: 0.15 } },
};
const NAMES = Object.keys(CHANNELS);
const SUBSETS = [0, 1, 2, 4, 3, 5, 6, 7].map((bits) => NAMES.filter((_, k) => bits & (1 << k)));

const rounded = (value) => Number(value.toFixed(3));
const meanOf = (list, of) => rounded(list.reduce((sum, item) => sum + of(item), 0) / list.length);
const summaryOf = async (scenario) => (await run(scenario, { workers: 1 })).toJSON().summary;
const play = (on, more) => summaryOf(Object.assign({ ...GROUP, ...more }, ...on.map((name) => CHANNELS[name])));

async function* answers() {
  for (const channel of NAMES) {
    for (const kind of ["domain", "revival", "criterion", "members"]) {
      const more = {
        replicates: 60,
        rounds: 31,
        probes: [{ round: 20, kind }],
        measures: ["transmission", "dynamics"],
      };
      const rows = await play([channel], more);
      const series = (name, stage) =>
        [0, 19, 20, 30]
          .map((at) => rows.find((row) => row.metric === name && row.stage === stage && row.round === at))
          .map(({ estimate }) => estimate.toFixed(2))
          .join(" ");
      yield { channel, kind, "g at 0 19 20 30": series("regeneration", null), J: series("selectivity", "review") };
    }
  }
}

async function* attribution(schedule) {
  const probes = Object.entries(schedule).map(([kind, round]) => ({ kind, round }));
  for (const on of SUBSETS) {
    const named = [];
    for (const seed of seeds) {
      const rows = await play(on, { seed, replicates: 10, rounds: probes.at(-1).round + 1, probes });
      named.push(rows.filter(({ active }) => active).map(({ channel }) => channel));
    }
    const each = NAMES.map((name) => [name, meanOf(named, (list) => list.includes(name))]);
    yield { on: on.join(), exactly: meanOf(named, (list) => list.join() === on.join()), ...Object.fromEntries(each) };
  }
}

async function* reversibility() {
  const scenario = parse(readFileSync(new URL("../scenarios/reversibility.yaml", import.meta.url), "utf8"));
  const runs = [];
  for (const seed of seeds) runs.push(await summaryOf({ ...scenario, seed }));
  const both = (rows, name) => rows.filter(({ metric }) => metric === name);
  const spread = (name, cell) => meanOf(runs, (rows) => both(rows, name)[cell].estimate);
  for (const name of ["gapBeforeRevival", "recoverableGap", "recoveryCost", "netReversibility"])
    yield { name, first: spread(name, 0), second: spread(name, 1) };
  const shown = (rows) => {
    const [gaps, nets] = [both(rows, "gapBeforeRevival"), both(rows, "netReversibility")];
    return gaps[0].estimate === gaps[1].estimate && nets[0].lower > 0 && nets[1].upper < 0;
  };
  yield { name: "equal gaps, and intervals on opposite sides of 0", share: meanOf(runs, shown) };
}

const PARTS = {
  answers,
  members: () => attribution({ domain: 20, criterion: 21, members: 22 }),
  revival: () => attribution({ revival: 20, domain: 31, criterion: 32 }),
  reversibility,
};
for (const part of asked.length > 0 ? asked : Object.keys(PARTS)) {
  const rows = [];
  for await (const row of PARTS[part]()) rows.push(row);
  console.log(part);
  console.table(rows);
}
