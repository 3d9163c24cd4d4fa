import type { BuiltIn } from "../../../engine/mechanism.js";
import { abstaining } from "../../../engine/protocols/abstention.js";
import type { Protocol } from "../../../engine/protocols/protocol.js";
import type { TaskView } from "../../../engine/task-view.js";
import type { Fields } from "../../../scenario/fields.js";
import type { LedgerEntry } from "./entries.js";
import { replayEntries } from "./replay.js";
import { Scribe } from "./scribe.js";

const scribes = new WeakMap<TaskView, Scribe>();

/** The entries of the task just played, under a plan that needs "ledger". */
export function entriesOf(task: TaskView): readonly LedgerEntry[] {
  return (scribes.get(task) as Scribe).entries;
}

const sections = ({ z }: Fields) => ({
  ledger: z.boolean().optional().meta({
    title: "use of a ledger",
    description: "Declares that the group keeps a ledger, which the measures `curation` and `principles` credit",
  }),
});

export const keeper: BuiltIn<typeof sections> = {
  kind: "mechanism",
  name: "ledger",
  description: "Keeps each task's entries, and tries whether they give its decision again",
  needs: ["dossier", "docket"],
  sections,
  used: ({ ledger }, needs) => ledger || needs.has("ledger"),
  compile: (_, { layout, scenario, protocolNamed }) => ({
    attach(task): void {
      const { comparator, record, phases } = task;
      const scribe = new Scribe(task);
      scribes.set(task, scribe);
      phases.closed.push(() => {
        const { protocol, view } = comparator;
        const sharedSourceDiscount = scenario.safeguards?.sharedSourceDiscount ?? 0;
        const bench = {
          layout,
          protocol,
          protocolNamed: (other: string): Protocol => abstaining(protocolNamed(other), scenario.abstention),
          sharedSourceDiscount,
          name: scenario.decision.protocol,
          draw: view.draw,
        };
        record.curation.replays = !protocol.oracle && replayEntries(scribe.entries, bench).same;
      });
    },
  }),
};
