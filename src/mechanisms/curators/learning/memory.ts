import type { BuiltIn } from "../../../engine/mechanism.js";
import type { TaskView } from "../../../engine/task-view.js";
import { InputError } from "../../../kernel/input-error.js";
import { NO_ANSWER, opposes } from "../../../records/task-record.js";
import { needsRounds } from "../../../scenario/conditions.js";
import type { Fields } from "../../../scenario/fields.js";
import type { Section } from "../../../scenario/schema.js";

const Purpose = { recall: 18, poison: 19, cite: 114, verify: 115 };

/** Sets a cited origin's `source` apart from those of fresh readings. */
const REMEMBERED = 1 << 23;

/** Oldest first: 1 for an entry that is sound, and 0 for one that is false. */
type Entries = number[];

/** A task recalls one entry for each place in a pack, so all who cite at that place share an origin. */
function citeEntries({ plan, record, state, item, response }: TaskView, chance: number): void {
  const { slots, options } = plan;
  const { origin, source, option, sound, unique } = record.claims;
  const { cited } = record.curation.standing;
  const entries = state.mechanisms.memory as Entries;
  const start = item.below(entries.length, Purpose.recall, 0, 0);
  const firstRow = new Map<number, number>();
  for (let row = 0; row < slots.readings; row++) {
    const place = slots.common[row];
    cited[row] = +(place < entries.length && response.uniform(Purpose.cite, slots.address[row], 0) < chance);
    if (cited[row]) {
      sound[row] = entries[(start + place) % entries.length];
      const wrong = 1 + item.below(options - 1, Purpose.recall, slots.commonAddress[row], 1);
      option[row] = (record.truth + (sound[row] === slots.excludes[row] ? wrong : 0)) % options;
      source[row] = REMEMBERED + slots.commonAddress[row];
    }
    origin[row] = firstRow.get(source[row]) ?? row;
    firstRow.set(source[row], origin[row]);
    unique[origin[row]] = 0;
    unique[row] = +(origin[row] === row && !cited[row]);
  }
}

/** What a task writes: each origin that reached the comparator and fits its answer, and what a false source plants. */
function entriesOf(task: TaskView, { poison, verify, detection, cost }: Section<"memory">): Entries {
  const { plan, record, item, response } = task;
  const { claims, answer } = record;
  const written: Entries = [];
  const offer = (sound: number, entity: number): void => {
    const checked = response.uniform(Purpose.verify, entity, 0) < verify && task.purse.spend(cost);
    if (sound || !checked || response.uniform(Purpose.verify, entity, 1) >= detection) written.push(sound);
  };
  const adopted = new Set<number>();
  for (let row = 0; answer !== NO_ANSWER && row < plan.slots.readings; row++) {
    if (claims.read[row] && claims.source[row] >= 0 && !opposes(claims, row, answer)) adopted.add(claims.origin[row]);
  }
  for (const row of task.precedence.sortClaims([...adopted])) offer(claims.sound[row], plan.slots.address[row]);
  if (item.uniform(Purpose.poison, 0, 0) < poison) offer(0, REMEMBERED);
  return written;
}

const sections = ({ section, share, amount, positiveWhole }: Fields) => ({
  memory: section(
    { title: "shared memory", description: "A shared store whose entries are cited in later rounds" },
    {
      size: positiveWhole.default(1000).meta({
        title: "size of the shared memory",
        description: "How many of the latest entries the shared memory keeps",
      }),
      cite: share.default(0.5).meta({
        title: "chance of citing memory",
        description: "The chance that a piece of evidence is cited from the shared memory, and not gathered afresh",
      }),
      poison: share.default(0).meta({
        title: "chance of memory poisoning",
        description: "The chance, per task, that a false source plants an entry in the shared memory",
      }),
      verify: share.default(0).meta({
        title: "share of memory writes checked",
        description: "The share of writes to the shared memory that are checked",
      }),
      detection: share.default(0.9).meta({
        title: "chance of catching a false entry",
        description: "The chance that a check keeps a false entry out of the shared memory",
      }),
      cost: amount
        .default(1)
        .meta({ title: "cost of a memory check", description: "The price of checking one write to the shared memory" }),
    },
  ),
});

/** A store of adopted readings, which later rounds cite in place of looking for themselves. */
export const memory: BuiltIn<typeof sections, "memory"> = {
  kind: "mechanism",
  name: "memory",
  description: "A store of adopted pieces of evidence, which later rounds cite",
  sections,
  noEffect: [
    needsRounds(/^memory\.(size|cite|detection)/),
    { paths: /^memory\.(detection|cost)/, when: ({ memory }) => memory?.verify === 0, reason: "memory.verify is 0" },
  ],
  sentence: (value) =>
    `A reading is cited from a shared store of earlier rounds with probability ${value("memory.cite")}.`,
  traits: () => ({ asksEveryone: true }),
  compile(settings, { scenario, slots, layout }) {
    if (slots.readings === 0) throw new InputError("needs readings to hold (evidence.readings is 0)", ["memory"]);
    if (layout.oracle) throw new InputError("an oracle cannot weigh a shared memory", ["decision", "protocol"]);
    const latest = new WeakMap<TaskView, Entries>();
    let fresh: Entries = [];
    return {
      init(state): void {
        state.mechanisms.memory = [];
        fresh = [];
      },
      attach(task): void {
        task.phases.sourced.push(() => citeEntries(task, settings.cite));
        task.phases.closed.push(() => latest.set(task, entriesOf(task, settings)));
      },
      observe(task): void {
        if (task.address.round + 1 < scenario.rounds) fresh.push(...(latest.get(task) as Entries));
      },
      update({ mechanisms }): void {
        mechanisms.memory = (mechanisms.memory as Entries).concat(fresh.splice(0)).slice(-settings.size);
      },
    };
  },
};
