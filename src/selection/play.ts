import { shuffled, uniformStream } from "../kernel/stream.js";
import { NO_ANSWER } from "../records/task-record.js";
import type { RecordedItem } from "../scenario/stored-pilot.js";
import { average } from "../stats/sums.js";
import { Ballot } from "./ballot.js";
import type { Answers, Design } from "./design.js";

/** Items, with what each answer to each is worth. `worth` is item by option. */
export interface Marked {
  readonly items: readonly RecordedItem[];
  readonly worth: Float32Array;
}

interface Outcome {
  /** Per item: the worth of the design's answer, or NaN if the log does not show it. */
  readonly values: Float64Array;
  /** The mean for a task. */
  readonly cost: number;
}

/** An item that is thinned to a smaller panel is played with this many panels. */
const PANELS = 6;

/** The truth is worth 1, and any other answer 0. */
export function markedByTruth(items: readonly RecordedItem[], options: number): Marked {
  const worth = new Float32Array(items.length * options);
  for (const [k, { truth }] of items.entries()) worth[k * options + truth] = 1;
  return { items, worth };
}

/** Adds one answer of the member at this place to a ballot. */
type Voter = (place: number, answer: number) => void;

function voterOf({ weights, dawidSkene }: Design, ballot: Ballot): Voter {
  if (!dawidSkene) return (place, answer) => ballot.add(answer, weights?.[place] ?? 1);
  const prior = dawidSkene.prior.map(Math.log);
  const chances = dawidSkene.confusions.map((rows) => rows.map((row) => row.map(Math.log)));
  return (place, answer) => {
    if (answer === NO_ANSWER) return;
    const isFirst = ballot.isEmpty();
    for (let truth = 0; truth < prior.length; truth++)
      ballot.add(truth, chances[place][truth][answer] + (isFirst ? prior[truth] : 0));
  };
}

/** What the engine's protocols would decide on these answers, with ties averaged over. */
export function play(design: Design, marked: Marked, answers: Answers): Outcome {
  if (design.panel !== undefined) return playPanels(design, design.panel, marked, answers);
  if (answers.isCrowd) return playWorker(design.members[0], marked, answers);
  const { members, stages = [members.length], lead = 0, turns = 0 } = design;
  const { items, worth } = marked;
  const { agents, options, discussions } = answers;
  const ballot = new Ballot(options);
  const vote = voterOf(design, ballot);
  const values = new Float64Array(items.length);
  /** How many items ended with so many members asked. */
  const ended = new Int32Array(members.length + 1);
  for (let item = 0; item < items.length; item++) {
    const said = items[item].turns[turns];
    let asked = 0;
    for (let stage = 0; stage < stages.length && (stage === 0 || ballot.lead() < lead); stage++)
      for (; asked < stages[stage]; asked++) vote(asked, said[members[asked]]);
    ended[asked]++;
    values[item] = ballot.close(worth, item * options);
  }
  let [cost, left] = [0, items.length];
  for (const [place, member] of members.entries()) {
    left -= ended[place];
    cost += agents[member].price * (left / items.length);
  }
  return { values, cost: discussions.get(turns) ?? cost };
}

/** The mean worth of a design's answers, on the items that show it. */
export function accuracyOf(design: Design, marked: Marked, answers: Answers): number {
  return average(play(design, marked, answers).values.filter(Number.isFinite));
}

function playWorker(worker: number, { items, worth }: Marked, { agents, options }: Answers): Outcome {
  const values = Float64Array.from(items, (item, k) => {
    const answer = item.turns[0][item.agents.indexOf(worker)];
    if (answer === undefined) return Number.NaN;
    return answer === NO_ANSWER ? 0 : worth[k * options + answer];
  });
  return { values, cost: agents[worker].price };
}

/** The members of a crowd's design are all its agents, in order. */
function playPanels(design: Design, size: number, { items, worth }: Marked, { agents, options }: Answers): Outcome {
  const ballot = new Ballot(options);
  const vote = voterOf(design, ballot);
  const uniform = uniformStream(0, "panels");
  let cost = 0;
  const values = Float64Array.from(items, ({ agents: met, turns: [said] }, item) => {
    const asked = Math.min(size, met.length);
    for (const agent of met) cost += (agents[agent].price * asked) / met.length;
    const order = shuffled(met.keys(), uniform);
    const panels = asked === met.length ? 1 : Math.min(met.length, Math.max(PANELS, Math.ceil(met.length / asked)));
    let sum = 0;
    for (let panel = 0; panel < panels; panel++) {
      const first = Math.floor((panel * met.length) / panels);
      for (let seat = first; seat < first + asked; seat++) {
        const at = order[seat % met.length];
        vote(met[at], said[at]);
      }
      sum += ballot.close(worth, item * options);
    }
    return sum / panels;
  });
  return { values, cost: cost / items.length };
}
