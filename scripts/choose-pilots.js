// How the designs that `choose` picks from a small pilot do on the rest of a real log, beside three rules of thumb.
// Usage, after a build: node scripts/choose-pilots.js [--pilots 40] [--items 200] [--seed 1] LOG…

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, parse } from "node:path";
import { parseArgs } from "node:util";
import { choose } from "../dist/index.js";
import { groupBy } from "../dist/kernel/groups.js";
import { uniformStream } from "../dist/kernel/stream.js";
import { allPanels, playedOn } from "./pilots/designs.js";
import { itemsOf, mean, shuffled, writeLog } from "./pilots/real.js";

const BUDGETS = [3, 5, 7];
const SCOPES = { "all protocols": undefined, "votes only": ["single", "majority", "weighted"] };

const text = (fallback) => ({ type: "string", default: fallback });
const { values, positionals: files } = parseArgs({
  options: { pilots: text("40"), items: text("200"), seed: text("1") },
  allowPositionals: true,
});
const folder = mkdtempSync(join(tmpdir(), "choose-"));
const pilotFile = join(folder, "pilot.csv");
const signed = (numbers) =>
  mean(numbers)
    .toFixed(3)
    .replace(/^(?=\d)/, "+")
    .replace("-", "−");

console.log(
  "| log | budget | search | chosen | stated − real | intervals held | best single | top agents | pilot's best subset |",
);
console.log(`|${" --- |".repeat(9)}`);
for (const file of files) {
  const items = itemsOf(file);
  const panels = allPanels(items, Math.max(...BUDGETS));
  const yardstick = panels.reduce((best, { total }, k) => (total > panels[best].total ? k : best), 0);
  const results = [];
  for (let repeat = 0; repeat < Number(values.pilots); repeat++) {
    const order = shuffled([...items.keys()], uniformStream(values.seed, `${parse(file).name} ${repeat}`));
    const picked = order.slice(0, Number(values.items));
    const [pilot, rest] = [picked, order.slice(picked.length)].map((some) => some.map((k) => items[k]));
    writeLog(pilotFile, pilot);
    const scored = panels.map(({ names, credits, total }) => {
      const own = picked.reduce((sum, k) => sum + credits[k], 0);
      return { names, seen: own / pilot.length, real: (total - own) / rest.length };
    });
    // How much easier this pilot is than the rest, for a fixed panel. Its mean is 0, so taking it out removes only noise.
    const { seen, real: later } = scored[yardstick];
    const ease = seen - later;
    const ranked = scored.filter(({ names }) => names.length === 1).sort((a, b) => b.seen - a.seen);
    for (const budget of BUDGETS) {
      const within = scored.filter(({ names }) => names.length <= budget);
      const bestBy = (key) => within.reduce((a, b) => (b[key] > a[key] ? b : a));
      const top = ranked.slice(0, budget).map(({ names }) => names[0]);
      const ofTop = within.find(
        ({ names }) => names.length === top.length && names.every((name) => top.includes(name)),
      );
      const hindsight = bestBy("real").real;
      const rules = [ranked[0], ofTop, bestBy("seen")].map(({ real }) => real - hindsight);
      for (const [scope, protocols] of Object.entries(SCOPES)) {
        const row = (await choose(pilotFile, { budget, protocols })).toJSON().designs.find(({ chosen }) => chosen);
        const real = playedOn(rest, row, pilot);
        const held = Number(row.lower <= real && real <= row.upper);
        results.push({ budget, scope, held, errors: [real - hindsight, row.estimate - real - ease, ...rules] });
      }
    }
  }
  for (const own of groupBy(results, ({ budget, scope }) => `${budget} ${scope}`)) {
    const [chosen, stated, ...rules] = own[0].errors.map((_, k) => signed(own.map(({ errors }) => errors[k])));
    const held = mean(own.map((result) => result.held)).toFixed(2);
    console.log(`| ${[parse(file).name, own[0].budget, own[0].scope, chosen, stated, held, ...rules].join(" | ")} |`);
  }
}
rmSync(folder, { recursive: true });
