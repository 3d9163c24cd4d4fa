// The tables of docs/methods/forecasts.md, from what scripts/pilot-forecasts.js printed.
// Usage, after a build: node scripts/pilot-tables.js forecasts.jsonl…

import { readFileSync } from "node:fs";
import { groupBy } from "../dist/kernel/groups.js";
import { wilson } from "../dist/stats/interval.js";
import { table } from "./markdown.js";
import { mean } from "./pilots/real.js";

const lines = process.argv.slice(2).flatMap((file) => readFileSync(file, "utf8").trim().split("\n").map(JSON.parse));
const wholes = lines.filter(({ whole }) => whole);
const pilots = lines.filter(({ arms }) => arms);
const fixed = (value, digits = 3) => (Number.isFinite(value) ? value.toFixed(digits) : "–");
const median = (values) => mean([0, 1].map((side) => values.toSorted((a, b) => a - b)[(values.length - side) >> 1]));
const show = (header, rows) => console.log(table(header, rows), "\n");

show(
  ["log", "items", "fit", "last vote", "the model's miss", "safeguard size", "its real power"],
  wholes.map(({ log, items, whole: { verdict, real, simulated }, safe }) => [
    ...[log, items, verdict, fixed(real), fixed(simulated - real)],
    ...[safe ? (safe.size ?? "none") : "", safe?.size ? fixed(safe.power, 2) : ""],
  ]),
);

// An agent of a crowd may have met few of the other items, and then they say little of its accuracy.
const forecasts = pilots
  .flatMap(({ log, arms }) => Object.entries(arms).map(([arm, own]) => ({ log, arm, ...own })))
  .filter(({ real }) => real.items >= 100);
const widthRatio = ({ lower, upper, raw }) => {
  const binomial = wilson(raw.value, raw.items);
  return (upper - lower) / (binomial.upper - binomial.lower);
};
const summary = (own) => [
  own.length,
  fixed(mean(own.map(({ lower, upper, real }) => lower <= real.value && real.value <= upper)), 2),
  fixed(mean(own.map(widthRatio)), 2),
  ...[
    ({ estimate }) => estimate,
    ({ simulated }) => simulated,
    ({ raw }) => raw.value,
    ({ independent }) => independent,
  ].map((of) => fixed(Math.sqrt(mean(own.map((row) => (of(row) - row.real.value) ** 2))))),
];
const columns = ["pilots", "held", "width", "forecast", "model alone", "pilot's value", "independence"];
show(
  ["arm", ...columns],
  groupBy(forecasts, ({ arm }) => arm).map((own) => [own[0].arm, ...summary(own)]),
);
show(
  ["log", "arm", ...columns],
  groupBy(forecasts, ({ log, arm }) => `${log} ${arm}`).map((own) => [own[0].log, own[0].arm, ...summary(own)]),
);
console.log(
  "widest, where the log shows the arm:",
  fixed(Math.max(...forecasts.filter(({ arm }) => arm !== "largerPanel").map(widthRatio)), 2),
);
console.log(
  Object.fromEntries(groupBy(pilots, ({ verdict }) => verdict).map((own) => [own[0].verdict, own.length])),
  "\n",
);

show(
  ["log", "pilots", "with an effect: median real power", "lowest", "without: given a size", "real power under 0.75"],
  groupBy(
    pilots.filter(({ safe }) => safe),
    ({ log }) => log,
  ).map((own) => {
    const powers = own.map(({ declared }) => declared.power);
    const sized = own.filter(({ safe }) => safe.size !== null);
    const short = sized.filter(({ safe }) => safe.power < 0.75);
    return [
      own[0].log,
      own.length,
      fixed(median(powers), 2),
      fixed(Math.min(...powers), 2),
      sized.length,
      short.length,
    ];
  }),
);
