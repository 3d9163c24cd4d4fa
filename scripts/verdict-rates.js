// Each world's rates of verdicts, and its rates with every margin moved to the true effect.
// Usage: node scripts/verdict-rates.js [STUDIES] [SCENARIO…]. With no scenario it rebuilds results/death-conditions.md.

import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { check, judge } from "dissensus";
import { average } from "../dist/stats/sums.js";
import { table } from "./markdown.js";

const [studies = 100, ...named] = process.argv.slice(2);
const worlds = named.length > 0 ? named : ["death"];
const LIMIT = 10;

// The same studies are judged again below, so what each judge is shown is kept.
const shown = [];
const keeping = (evidence) => judge(shown[shown.push(evidence) - 1]);
const { verdicts } = (await check(worlds, { studies: Number(studies), seed: "rates", judge: keeping })).toJSON();
// A noise world is there for its rate of `survived`, and needs no true effects.
const isNoise = (world) => /-noise(\.yaml)?$/.test(world);
const shipped = readdirSync(new URL("../scenarios/death", import.meta.url)).map(
  (file) => `death/${file.replace(".yaml", "")}`,
);
const real = (named.length > 0 ? named : shipped).filter((world) => !isNoise(world));
const limits = real.length > 0 ? (await check(real, { limit: LIMIT, seed: "limit" })).toJSON().clauses : [];

const share = (value) => value.toFixed(2);

function recentred({ estimate, se, degrees }, truth, correlation) {
  if (!correlation) return { estimate: estimate - truth, se, degrees };
  return { estimate: Math.atanh(estimate) - Math.atanh(truth), se: se / (1 - estimate ** 2), degrees };
}

const rows = verdicts.map(({ scenario, condition, expected, rates }, world) => {
  if (isNoise(scenario))
    return [scenario, expected, "claims are at chance", ...Object.values(rates).map(share), ...Array(4).fill("–")];
  const own = shown.slice(world * studies, (world + 1) * studies);
  const truthOf = (clause, domain) =>
    limits.find(
      (row) =>
        row.scenario === scenario && row.condition === condition && row.clause === clause && row.domain === domain,
    ).estimate;
  // Moving each domain's estimate by its true effect, against a margin of 0, puts every one exactly at its margin.
  const moved = own.map((evidence) => ({
    ...evidence,
    clauses: evidence.clauses.map((clause) => ({
      ...clause,
      margin: 0,
      correlation: false,
      domains: clause.domains.map((found) =>
        recentred(found, truthOf(clause.name, found.domain) ?? Number.NaN, clause.correlation),
      ),
    })),
  }));
  // The hardest case: all else is plain, and the verdict turns on one bound.
  const alone = moved.flatMap((evidence) =>
    evidence.clauses.flatMap((clause) =>
      clause.domains.map((found) => ({ ...evidence, replications: 1, clauses: [{ margin: 0, domains: [found] }] })),
    ),
  );
  const truths = own[0].clauses.map(({ name, margin, domains }) => {
    const effects = domains.map(({ domain }) => truthOf(name, domain)?.toFixed(3) ?? "–");
    return `${name} ${effects.join(", ")} (${margin})`;
  });
  const falsely = [moved, alone].flatMap((cases) =>
    ["triggered", "survived"].map((verdict) => share(average(cases.map((given) => Number(judge(given) === verdict))))),
  );
  return [scenario, expected, truths.join("; "), ...Object.values(rates).map(share), ...falsely];
});

const header = [
  "scenario",
  "expected",
  "true effects by domain (margin)",
  "triggered",
  "survived",
  "inconclusive",
  "all at the margin: triggered",
  "survived",
  "one at the margin: triggered",
  "survived",
];
const rates = table(header, rows);
console.log(rates);
if (named.length === 0) {
  const method = `Rebuilt by \`node scripts/verdict-rates.js ${studies}\`: ${studies} studies of each scenario, so a rate of 0.8 has a standard error of ${share(Math.sqrt(0.16 / studies))}.
True effects come from one study ${LIMIT} times as large, on another seed. The last four columns judge the same studies with
margins moved to the true effects, where both verdicts are false and each should stay at or under α = 0.05. In the last
two the verdict turns on one clause in one domain, which is the hardest case; they are means over clauses and domains.
They test the bounds alone, without the rules that keep a clause open. A noise scenario should never give \`survived\`.`;
  mkdirSync(new URL("../results", import.meta.url), { recursive: true });
  writeFileSync(
    new URL("../results/death-conditions.md", import.meta.url),
    `# Verdict rates of the death conditions\n\n${method}\n\n${rates}\n`,
  );
}
