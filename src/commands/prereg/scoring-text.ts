import type { Registry } from "../../kernel/registry.js";
import { listed } from "../../report/format.js";
import { code } from "../../report/markdown.js";
import { labelOf, readsTwins } from "./estimand-text.js";
import { distinct, sentences, toFillIn } from "./markup.js";
import type { Planned } from "./planned.js";
import { canBeUndefined } from "./results-table.js";

const COUNTS = ["majority", "parallel"];
const WEIGHS = [
  "weighted",
  "cascade",
  "dawid-skene",
  "confidence",
  "source-weighted",
  "trajectory",
  "tool-check",
  "judge",
  "jury",
];
const POOLS = ["evidence", "dissenter"];
const ORACLES = ["bayes", "bayes-features"];
/** The others, such as a user's or one that hands a task to another protocol, have rules that only the authors know. */
const KNOWN = ["single", ...COUNTS, ...WEIGHS, ...POOLS, ...ORACLES];

/** The protocols whose decisions are analysed. A study of twins alone reads none. */
function protocolsOf({ experiment: { arms, hypotheses } }: Planned): string[] {
  return hypotheses.every(({ test }) => readsTwins(test))
    ? []
    : distinct(arms.map(({ scenario }) => scenario.decision.protocol));
}

/** Those of `kinds` that the study uses, in words, or "" if it uses none. */
const among = (study: Planned, kinds: readonly string[]): string =>
  listed(protocolsOf(study).flatMap((name) => (kinds.includes(name) ? code(name) : [])));

export function tiesText(study: Planned): string {
  const scored = among(study, [...WEIGHS, ...POOLS, ...ORACLES]);
  const unknown = protocolsOf(study).filter((name) => !KNOWN.includes(name));
  const capped = study.cell.arms.some(({ gates }) =>
    Object.values(gates).some((gate) => gate && "capacity" in gate && gate.capacity !== undefined),
  );
  const ties = [
    among(study, COUNTS) && "for the most votes",
    scored && `for the highest score under ${scored}`,
    capped && "for a gate's last place",
  ].flatMap((tie) => tie || []);
  return sentences(
    ties.length > 0 &&
      `A tie ${listed(ties, "or")} is broken at random, evenly among those tied, by the seed under Randomization and before anyone looks at the right answer.`,
    unknown.length > 0 && toFillIn(`the rules for ties and blanks under ${listed(unknown.map(code))}`),
  );
}

export function missingText(study: Planned, registry: Registry): string {
  const { experiment, power, cell } = study;
  const [pooled, oracles] = [among(study, POOLS), among(study, ORACLES)];
  const gaps = experiment.hypotheses.flatMap((own, k) => (canBeUndefined(own, registry) ? labelOf(k) : []));
  const decides = protocolsOf(study).length > 0;
  return sentences(
    decides && "A reply with no usable answer is a blank. It is wrong for the agent that gave it.",
    among(study, [...COUNTS, ...WEIGHS]) && "It is left out of a vote.",
    pooled && `Under ${pooled} that agent's signal is left out, and the readings that arrive still count.`,
    oracles && `Under ${oracles} that agent's signal still counts.`,
    decides && "An arm that ends a task with no answer is wrong on it, and the task stays in the analysis.",
    decides &&
      cell.arms.some(({ abstention }) => abstention) &&
      "Its loss is then `abstention.loss`, where that is set.",
    gaps.length > 0
      ? `Where the outcome of ${listed(gaps, "or")} has no value, its cell is left empty, and that ${power.unit.slice(0, -1)} is left out of that test in the arm and in those paired with it.`
      : "No value may be missing from the results, and `analyze` refuses an empty cell.",
  );
}
