import { InputError } from "../kernel/input-error.js";
import { cellOf, type JsonRecord, records } from "./json.js";
import { choiceOf } from "./lm-eval-choice.js";
import type { Run } from "./lm-eval-names.js";
import type { LogBuilder } from "./log-builder.js";
import { faultAt, listed, type Place, quoted } from "./place.js";
import type { ReadOptions } from "./read-options.js";
import { isRight, labelOf } from "./scored.js";

const USUAL_METRICS = ["acc", "exact_match"];
/** What the harness's filters give when they find no answer. */
const NOT_FOUND = "[invalid]";

function metricOf(sample: JsonRecord, chosen: string | undefined, place: Place, log: LogBuilder): string {
  // Older versions do not list their metrics.
  const metrics = Array.isArray(sample.metrics)
    ? sample.metrics.map(String)
    : Object.keys(sample).filter(
        (key) => !["doc_id", "target"].includes(key) && /number|boolean/.test(typeof sample[key]),
      );
  const metric = chosen ?? (metrics.length === 1 ? metrics[0] : USUAL_METRICS.find((name) => metrics.includes(name)));
  if (metric === undefined || !metrics.includes(metric)) {
    throw faultAt(
      place,
      metrics.length > 0 ? `choose a metric with --scorer: ${listed(metrics)}` : "the sample has no score",
    );
  }
  if (!chosen && metrics.length > 1)
    log.note(`Of the metrics ${listed(metrics)}, ${quoted(metric)} was read; --scorer chooses.`);
  return metric;
}

const textOf = (value: unknown): string => labelOf(typeof value === "string" ? value : JSON.stringify(value ?? ""));

function addSample(sample: JsonRecord, { model, task }: Run, metric: string, place: Place, log: LogBuilder): void {
  const [id, responses] = [cellOf(sample.doc_id, "doc_id", place), sample.filtered_resps];
  if (id === "" || !Array.isArray(responses))
    throw faultAt(place, 'a sample needs "doc_id" and a list "filtered_resps"');
  const asked = { item: task ? `${task}/${id}` : id, agent: model, turn: 0, domain: task };
  const right = isRight(sample[metric], metric, place);
  // A likelihood comes with whether the continuation was the greedy one.
  if (responses.every((pair) => Array.isArray(pair) && pair.length === 2 && /^(true|false)$/i.test(String(pair[1])))) {
    const choice = choiceOf(sample, metric, right);
    if (choice) log.addAnswer(asked, String(choice.answer), String(choice.truth), place);
    else log.addVerdict(asked, right, place);
    return;
  }
  const texts = responses.flat();
  const truth = textOf(sample.target ?? "");
  if (texts.length !== 1 || truth === "") log.addVerdict(asked, right, place);
  else log.addAnswer(asked, texts[0] === NOT_FOUND ? "" : textOf(texts[0] ?? ""), truth, place, right);
}

/** Reads the samples that lm-evaluation-harness writes under --log_samples: one model, one task. */
export function readLmEval(file: string, run: Run, { filter, scorer }: ReadOptions, log: LogBuilder): void {
  const filters = new Set<string>();
  let [wanted, metric]: (string | undefined)[] = [filter, undefined];
  for (const [sample, place] of records(file)) {
    const name = cellOf(sample.filter, "filter", place) || "none";
    filters.add(name);
    wanted ??= name;
    if (name !== wanted) continue;
    metric ??= metricOf(sample, scorer, place, log);
    addSample(sample, run, metric, place, log);
  }
  if (filter === undefined ? filters.size === 1 : filters.has(filter)) return;
  // Tasks without filters may be read beside tasks with several.
  if (filters.size === 1 && filters.has("none")) readLmEval(file, run, { scorer }, log);
  else throw new InputError(`${file}: choose a filter with --filter: ${listed(filters)}`);
}
