import { InputError } from "../kernel/input-error.js";
import { cellOf, isRecord, type JsonRecord, readJson } from "./json.js";
import type { LogBuilder } from "./log-builder.js";
import { faultAt, listed, type Place, quoted } from "./place.js";
import type { ReadOptions } from "./read-options.js";
import { isRight, labelOf } from "./scored.js";

interface Score {
  readonly value: unknown;
  readonly answer: unknown;
}

/** A sample's scores by scorer. One that holds several values gives each as SCORER.KEY. */
function scoresOf(sample: unknown): Map<string, Score> {
  const scores = new Map<string, Score>();
  for (const [name, score] of Object.entries(isRecord(sample) && isRecord(sample.scores) ? sample.scores : {})) {
    if (!isRecord(score)) continue;
    const { value, answer } = score;
    if (!isRecord(value)) scores.set(name, { value, answer });
    else for (const [key, part] of Object.entries(value)) scores.set(`${name}.${key}`, { value: part, answer });
  }
  return scores;
}

function scorerOf(file: string, scores: readonly Map<string, Score>[], chosen: string | undefined): string {
  const names = new Set(scores.flatMap((named) => [...named.keys()]));
  if (names.size === 0) throw new InputError(`${file} holds no scored samples`);
  if (chosen === undefined ? names.size === 1 : names.has(chosen)) return chosen ?? [...names][0];
  throw new InputError(`${file}: choose a scorer with --scorer: ${listed(names)}`);
}

function truthOf({ target }: JsonRecord, place: Place): string {
  return labelOf(
    [target]
      .flat()
      .map((part) => cellOf(part, "target", place))
      .join(" | "),
  );
}

/** Reads an Inspect log in its JSON form: one model, one task. */
export function readInspect(file: string, name: string | undefined, options: ReadOptions, log: LogBuilder): void {
  const content = readJson(file);
  if (!isRecord(content) || !isRecord(content.eval))
    throw new InputError(`${file} is not an Inspect log: it has no "eval"`);
  const [model, task] = [name ?? content.eval.model, content.eval.task];
  if (typeof model !== "string" || typeof task !== "string")
    throw new InputError(`${file}: "eval" names no model or no task`);
  const samples: unknown[] = Array.isArray(content.samples) ? content.samples : [];
  const scores = samples.map(scoresOf);
  const scorer = scorerOf(file, scores, options.scorer);
  const extracts = scores.some((named) => typeof named.get(scorer)?.answer === "string");
  const repeated = samples.some((sample) => isRecord(sample) && Number(sample.epoch) > 1);
  let unscored = 0;

  for (const [index, sample] of samples.entries()) {
    const [place, score] = [{ file, line: index + 1, unit: "sample" } as const, scores[index].get(scorer)];
    const id = isRecord(sample) ? cellOf(sample.id, "id", place) : "";
    if (!isRecord(sample) || id === "") throw faultAt(place, 'the sample has no "id"');
    if (score?.value === undefined || score.value === null) {
      unscored++;
      continue;
    }
    const epoch = cellOf(sample.epoch ?? 1, "epoch", place);
    if (!/^[1-9]\d*$/.test(epoch)) throw faultAt(place, `the epoch ${quoted(epoch)} is not a whole number from 1 up`);
    const agent = epoch === "1" ? model : `${model}#${epoch}`;
    const asked = { item: `${task}/${id}`, agent, turn: 0, domain: task, family: repeated ? model : "" };
    const [right, truth, silent] = [isRight(score.value, scorer, place), truthOf(sample, place), score.value === "N"];
    if (!extracts || truth === "") log.addVerdict(asked, silent ? undefined : right, place);
    else log.addAnswer(asked, silent ? "" : labelOf(cellOf(score.answer, "answer", place)), truth, place, right);
  }

  if (repeated) log.note("Each epoch is an agent of its own, in the family of its model.");
  if (unscored > 0)
    log.note(`${file}: samples with an error or no score count as never asked: ${unscored} of ${samples.length}.`);
  if (typeof content.status === "string" && content.status !== "success") {
    log.note(`${file}: the run has the status ${quoted(content.status)}, so samples may be missing.`);
  }
}
