import { InputError } from "../../kernel/input-error.js";
import type { StoredRun } from "../../runner/read-folder.js";
import { calibratePage } from "./pages/calibrate.js";
import { certifyPage } from "./pages/certify.js";
import { checkPage } from "./pages/check.js";
import { diagnosePage } from "./pages/diagnose.js";
import { halfLifePage } from "./pages/half-life.js";
import { powerPage } from "./pages/power.js";
import { runPage } from "./pages/run.js";
import { thresholdPage } from "./pages/threshold.js";
import type { Content } from "./parts.js";

/** A study's result as its folder holds it. */
export interface Stored<Result extends { toJSON(): unknown }> extends Pick<StoredRun, "scenario" | "manifest"> {
  readonly lists: ReturnType<Result["toJSON"]>;
  /** Those that the caller asked for. */
  readonly metrics: readonly string[];
}

const POWER = ["curve", "required", "effect", "nullWorld", "warnings"];

/** By command: its page, and the lists that the page cannot do without. */
const PAGES = new Map<string, [page: (stored: never) => Content, ...lists: string[]]>([
  ["run", [runPage, "summary"]],
  ["half-life", [halfLifePage, "summary", "halfLife"]],
  ["power", [powerPage, ...POWER]],
  ["prereg", [powerPage, ...POWER]],
  ["threshold", [thresholdPage, "threshold", "points"]],
  ["check", [checkPage, "verdicts", "clauses"]],
  ["certify", [certifyPage, "certificates", "gates", "premises", "clauses"]],
  ["diagnose", [diagnosePage, "diagnoses", "signs", "remedies"]],
  ["calibrate", [calibratePage, "agents", "parameters", "fit", "subPanels", "notes"]],
]);

export function contentOf(
  { manifest, scenario, result }: StoredRun,
  metrics: readonly string[],
  folder: string,
): Content {
  const { command } = manifest;
  const known = PAGES.get(command);
  if (!known) throw new InputError(`${folder} holds the result of "${command}", which this version cannot report`);
  const [page, ...lists] = known;
  const missing = lists.find((list) => !Array.isArray(result?.[list]));
  if (missing) throw new InputError(`cannot read ${folder}: its result.json has no "${missing}"`);
  if (metrics.length > 0 && !lists.includes("summary")) {
    throw new InputError(`--metric can have no effect on the result of ${command}`);
  }
  return page({ lists: result, scenario, manifest, metrics } as never);
}
