import { logKind } from "../../analysis/logs/detect.js";
import { findLogs } from "../../analysis/logs/find-logs.js";
import { sharedLabels } from "../../calibration/confusion.js";
import { optionRange } from "../../calibration/options.js";
import { recordedItems } from "../../calibration/recorded.js";
import { InputError } from "../../kernel/input-error.js";
import { NO_ANSWER } from "../../records/task-record.js";
import { calibrate } from "../calibrate/calibrate.js";
import { sampleOf } from "../calibrate/sample.js";
import type { ChooseOptions } from "./choose.js";
import { loggedPrices, unpricedNote } from "./prices.js";
import { realAnswers } from "./real-answers.js";
import type { Source } from "./source.js";

export function fromLog(paths: readonly string[], options: ChooseOptions): Source {
  const {
    prices: given,
    budget,
    target,
    protocols,
    out,
    onProgress,
    set = {},
    seed,
    modules = [],
    ...reading
  } = options;
  if (Object.keys(set).length > 0 || seed !== undefined || modules.length > 0)
    throw new InputError("--set, --seed and --module can have no effect on a log");
  const { files, models, notes: passedOver } = findLogs(paths, reading);
  const other = files.find((file) => logKind(file, reading) !== "answers");
  if (other) throw new InputError(`${other} is a log of ${logKind(other, reading)}, and choose reads answers`);
  const { log, polls, units, exchanges, notes } = sampleOf(files, { ...reading, models, costs: true });

  const all = loggedPrices(log, reading.turn ?? 0, exchanges, given);
  const answering = new Set(
    polls.flatMap(({ agents, answers }) => [...agents.filter((_, k) => answers[k] !== NO_ANSWER)]),
  );
  // By name, so that the order of a log's rows or columns changes nothing.
  const members = [...answering].sort((a, b) => (log.agents[a] < log.agents[b] ? -1 : 1)).map((agent) => ({ agent }));
  const { most } = optionRange(log, polls);
  const labels = sharedLabels(polls, log.labels, most);
  const items = recordedItems(log, polls, units, exchanges, { members, options: most, labels });
  if (!items.some(({ turns, truth }) => turns[0].includes(truth)))
    throw new InputError("no answer equals its truth. Write both in the same labels.");
  const candidates = members.map(({ agent }, kind) => ({ name: log.agents[agent], ...all[agent], kind }));
  const { answers, notes: leftOut } = realAnswers(candidates, items, most);
  return {
    answers,
    showsVotes: !log.correctnessOnly,
    sharesLabels: labels !== undefined,
    notes: [
      ...passedOver,
      ...notes,
      ...leftOut,
      ...unpricedNote(
        candidates.map(({ name }) => name),
        candidates.map(({ price }) => price),
        given,
      ),
    ],
    async world({ dawidSkene }) {
      // Confusion matrices need one option for each label.
      const { scenario } = await calibrate(paths, { ...reading, ...(dawidSkene && { options: most }) });
      const names = scenario.agents?.map(({ name }) => name) ?? [];
      return { scenario, groups: answers.agents.map(({ name }) => names.indexOf(name)) };
    },
  };
}
