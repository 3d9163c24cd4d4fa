import { costWords } from "../../report/cost-unit.js";
import { grouped, money } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import type { EffectRow, RequiredRow } from "./rows.js";
import { term } from "./terms.js";

/** As in "tasks per arm". */
export function perArm({ unit }: Pick<RequiredRow, "unit">, labels: Labels): string {
  return `${unit === "tasks" ? unit : term(unit, labels)} per ${term("arm", labels)}`;
}

/** An outcome is stored as a metric's name, and then the words that pick its row. */
export function outcomeWords(outcome: string, labels: Labels): string {
  const [metric, ...row] = outcome.split(" ");
  const picked = row
    .join(" ")
    .replace(/^at (\S+)/, "at the $1 stage")
    .replace(/\bof (.+?)(?= in round \d+$|$)/, "for “$1”");
  return `${labels.metric(metric)} ${picked}`.trim();
}

/** A test of twins reads claims within one arm, and not the outcome. */
export function readsTwins({ test }: EffectRow): boolean {
  return test.startsWith("twins");
}

/** A hypothesis with no name of its own goes by its outcome. */
export function hypothesisWords({ hypothesis, outcome }: EffectRow, labels: Labels): string {
  return hypothesis === outcome ? outcomeWords(outcome, labels) : hypothesis;
}

/** A path may lead into one arm, or one level of a factor. */
export function pathWords(path: string, labels: Labels): string {
  const [, arm, factor, level, inner] =
    /^power\.(?:(control|treatment)|factors\.([^.]+)\.levels\.([^.]+))\.(.+)$/.exec(path) ?? [];
  if (!inner) return labels.key(path);
  return `${labels.key(inner)} ${arm ? `in the ${arm} arm` : `where ${factor} is “${level}”`}`;
}

/** As in "2,880 model calls". */
export function costStated(cost: number, { costUnit }: RequiredRow, labels: Labels): string {
  return `${cost < 100 && !Number.isInteger(cost) ? money(cost) : grouped(cost, 0)} ${costWords(costUnit, labels)}`;
}
