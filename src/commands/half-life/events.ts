import { groupBy } from "../../kernel/groups.js";
import type { ProbeKind } from "../../records/layout.js";
import type { InCell } from "../../report/cells.js";
import type { Labels } from "../../report/labels.js";
import { overridden } from "../../scenario/override.js";
import type { Scenario } from "../../scenario/schema.js";

export interface Event {
  readonly label: string;
  readonly from: number;
}

const PROBE_WORDS: Record<ProbeKind, string> = {
  criterion: "the gates switch to features that nobody has learnt to fake",
  domain: "every topic is replaced by a fresh one",
  members: "every agent is replaced by a like one that has not been discouraged",
  revival: "blocked sound claims begin to be revived in public",
};

/** What the scenario schedules in one cell. A folder from an earlier version may lack any of these sections. */
function eventsIn({ cell }: InCell, labels: Labels): Event[] {
  const own = Object.entries(cell).filter(([path]) => /^(probes|adaptation|drift)(\.|$)/.test(path));
  const { probes, adaptation, drift } = overridden(labels.scenario, Object.fromEntries(own), true) as Partial<Scenario>;
  const { strategy = "none", from = 0 } = adaptation ?? {};
  const probe = (): string =>
    labels.define({ title: "probe", description: "A change that the experimenter makes as a set round opens" });
  return [
    ...(probes ?? []).map(({ kind, round }) => ({ label: `a ${probe()}, in which ${PROBE_WORDS[kind]}`, from: round })),
    ...(strategy === "none" ? [] : [{ label: "the authors of false claims begin to learn what passes", from }]),
    ...(drift ?? []).map(({ agent, round }) => ({ label: `the accuracy of ${agent} changes`, from: round })),
  ].filter((event) => event.from > 0);
}

/** The scheduled changes that can make these cells' curves jump, in order of time. */
export function eventsOf(cells: readonly InCell[], labels: Labels): Event[] {
  const keyOf = ({ label, from }: Event): string => `${from} ${label}`;
  const all = cells.flatMap((cell) => groupBy(eventsIn(cell, labels), keyOf).map(([first]) => first));
  return groupBy(all, keyOf)
    .map(([{ label, from }, ...rest]) => ({
      label:
        rest.length + 1 < cells.length ? `${label} (in ${rest.length + 1} of the ${cells.length} settings)` : label,
      from,
    }))
    .sort((a, b) => a.from - b.from);
}
