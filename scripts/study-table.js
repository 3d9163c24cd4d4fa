// Sizes every shipped study, checks that size on fresh simulations, and writes results/studies.md and studies.csv.
// Usage: node scripts/study-table.js [FACTOR], where FACTOR multiplies the fresh simulations. Exits with 1 if a check fails.

import { mkdirSync, writeFileSync } from "node:fs";
import { from } from "arquero";
import { power } from "dissensus";
import { fixed } from "../dist/report/format.js";
import { span } from "./markdown.js";
import { atSize, inFalseWorld, planOf, STUDIES } from "./study-worlds.js";

const factor = Number(process.argv[2] ?? 1);
/** One-sided 0.5%, as the table makes some forty checks. */
const Z = 2.576;
const variance = (share, count) => (share * (1 - share)) / count;
const holds = (rate, level, count) => rate !== null && rate <= level + Z * Math.sqrt(variance(level, count));

async function measure(study) {
  const [required] = (await power(study)).required.objects();
  const { size, target, alpha } = required;
  if (size === null) throw new Error(`${study}: ${required.reason}`);
  const replicates = Math.round(factor * planOf(study).simulations);
  const fresh = await atSize(study, size, { seed: "fresh", replicates });
  const [found] = fresh.curve;
  // A rule of one hypothesis has just been applied in its false world.
  const [mistaken] = planOf(study).also
    ? (await inFalseWorld(study, size, { seed: "false", replicates })).curve
    : fresh.nullWorld.map((world) => ({ ...world, power: world.rate }));
  // The size has its own Monte Carlo error, which moves the power at it.
  const error = Math.sqrt(variance(target, required.simulations) + variance(target, replicates));
  const hypotheses = fresh.effect.map((effect, k) => {
    const world = fresh.nullWorld[k];
    const level = effect.direction === "either" ? alpha : alpha / 2;
    return { effect, world, level, ok: holds(world.rate, level, world.simulations) };
  });
  const ok = found.power >= target - Z * error && holds(mistaken.power, alpha, replicates);
  console.error(`${study}: ${size} ${required.unit}`);
  return { study, required, found, mistaken, hypotheses, ok };
}

const interval = (estimate, { lower, upper }) => span({ estimate, lower, upper }, 3);
const verdict = (ok) => (ok ? "yes" : "**no**");
const markdown = (rows) => from(rows).toMarkdown({ limit: Number.POSITIVE_INFINITY }).trim();

const results = [];
for (const study of STUDIES) results.push(await measure(study));

const sizes = results.map(({ study, required, found, mistaken, ok }) => ({
  study,
  "size per arm": `${required.size} ${required.unit}`,
  "95% interval": required.upper === null ? `${required.lower} or more` : `${required.lower} to ${required.upper}`,
  cost: String(Math.round(required.cost)),
  "fresh power": interval(found.power, found),
  "where it is false": interval(mistaken.power, mistaken),
  simulations: String(found.simulations),
  failed: String(found.failed),
  holds: verdict(ok),
}));
const rates = results.flatMap(({ study, hypotheses }) =>
  hypotheses.map(({ effect, world, level, ok }) => ({
    study,
    hypothesis: effect.hypothesis,
    "true effect": fixed(effect.estimate, 3),
    "null effect": `${fixed(world.effect, 3)} ±${fixed(world.se, 3)}`,
    boundary: String(world.boundary),
    level: String(level),
    "false positives": interval(world.rate, world),
    holds: verdict(ok),
  })),
);
const flat = results.flatMap(({ study, required, found, mistaken, hypotheses }) =>
  hypotheses.map(({ effect, world, level }) => ({
    study,
    size: required.size,
    unit: required.unit,
    simulations: found.simulations,
    power: found.power,
    falseWorld: mistaken.power,
    hypothesis: effect.hypothesis,
    effect: effect.estimate,
    nullEffect: world.effect,
    level,
    falsePositive: world.rate,
  })),
);

const folder = new URL("../results/", import.meta.url);
mkdirSync(folder, { recursive: true });
writeFileSync(new URL("studies.csv", folder), from(flat).toCSV());
writeFileSync(
  new URL("studies.md", folder),
  `# Sizes and error rates of the shipped studies

Written by \`node scripts/study-table.js${factor === 1 ? "" : ` ${factor}`}\`. [The studies](../docs/methods/studies.md) are simulated, and no evidence about real models.

## Sizes

Each size is what \`dissensus power\` returns for a power of 0.8 at α 0.05. The whole rule is then applied to fresh studies of
that size, on other seeds, in a scenario where the claim is true and in one where it is false. Brackets hold Wilson's 95% intervals. \`failed\` counts
fresh studies with a test that could not be computed, which count against the power. A row holds if the power is at most
${Z} standard errors below 0.8, counting the solver's error too, and the false scenario's rate at most that many above α.

${markdown(sizes)}

## False positives

Each hypothesis is tested at that size in its own null scenario, verified to have the contrast at the boundary, of either sign.
A hypothesis with a direction has the level α/2. A row holds if the rate is at most ${Z} standard errors above its level.

${markdown(rates)}
`,
);
if (!results.every(({ ok, hypotheses }) => ok && hypotheses.every((hypothesis) => hypothesis.ok))) process.exitCode = 1;
