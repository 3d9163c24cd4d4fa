// Rebuilds results/maps.md, and a figure and a table of worlds for each map in results/maps/.

import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { check, report } from "dissensus";
import Papa from "papaparse";
import { parameterLabel } from "../dist/commands/check/map/figure.js";
import { sideText } from "../dist/commands/check/map/present.js";
import { predictionText } from "../dist/commands/check/present-claims.js";
import { Labels } from "../dist/report/labels.js";
import { openFolder } from "../dist/runner/read-folder.js";
import { span, table } from "./markdown.js";

const file = (path) => new URL(`../results/${path}`, import.meta.url);
const share = (map, name) => span({ estimate: map[name], lower: map[`${name}Lower`], upper: map[`${name}Upper`] }, 2);
const SHARES = ["supported", "contradicted", "inconclusive"];

const out = mkdtempSync(join(tmpdir(), "dissensus-"));
const { maps, worlds, splits } = (
  await check(["predictions", "maturity-claims"], { map: true, workers: 1, out })
).toJSON();
const { figures } = await report(out);
const labels = new Labels({ scenarios: openFolder(out).scenarios });
rmSync(file("maps"), { recursive: true, force: true });
mkdirSync(file("maps"));

function section({ scenario, condition, statement }, k) {
  const own = (rows) => rows.filter((row) => row.scenario === scenario && row.condition === condition);
  const plain = (values, write) =>
    Object.fromEntries(Object.entries(values).map(([key, value]) => [key, write(value)]));
  const rows = own(worlds).map(({ seed, values, verdict, finding, effects }) => ({
    seed,
    ...plain(values, (value) => (typeof value === "object" ? JSON.stringify(value) : value)),
    verdict,
    finding,
    ...plain(effects, (value) => value?.toFixed(3)),
  }));
  writeFileSync(file(`maps/${condition}.csv`), `${Papa.unparse(rows, { newline: "\n" })}\n`);
  copyFileSync(figures[k], file(`maps/${condition}.svg`));
  const sides = own(splits).map((side) => [
    parameterLabel(side.parameter, labels.within(scenario)),
    sideText(side, own(worlds)),
    side.worlds,
    side.supported.toFixed(2),
    side.absent.toFixed(2),
  ]);
  return [
    `## ${condition}`,
    `${predictionText(statement)} From \`${scenario}\`; [every sampled scenario](maps/${condition}.csv).`,
    sides.length > 0
      ? table(["parameter", "where", "scenarios", "supported", "absent"], sides)
      : "No parameter decides.",
    `![The sampled scenarios of ${condition}, by verdict](maps/${condition}.svg)`,
  ];
}

const overview = table(
  ["scenario", "claim", "about", "sampled", ...SHARES, "absent"],
  maps.map((map) => [
    map.scenario,
    `[${map.condition}](#${map.condition.toLowerCase()})`,
    `${map.claim} scenario`,
    map.worlds,
    ...SHARES.map((name) => share(map, name)),
    map.absent.toFixed(2),
  ]),
);
const lead = `Built by \`node scripts/results.js maps\`, from \`check predictions maturity-claims --map\`. The shares are of scenarios
sampled from each file's \`map\`, with 95% intervals. \`absent\` is the share in which the effects are shown not to hold.
That contradicts a claim about every scenario, and leaves one about some scenario inconclusive.
[Predictions](../docs/methods/studies.md) and [the ladder](../docs/methods/failures.md#the-maturity-ladder) discuss them.`;
writeFileSync(file("maps.md"), `${["# Maps", lead, overview, ...maps.flatMap(section)].join("\n\n")}\n`);
rmSync(out, { recursive: true });
