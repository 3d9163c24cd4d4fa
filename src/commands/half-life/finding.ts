import type { HalfLifeRow } from "../../analysis/rows.js";
import type { Cells } from "../../report/cells.js";
import { apart, extremes, isDefined } from "../../report/comparisons.js";
import { digitsOfAll, LEVEL, listed, stated } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import { eventsOf } from "./events.js";

/** With more scheduled changes than this, the lead counts them. */
const MOST_EVENTS = 4;

/** One number of decimals for the half-lives of a page's lead, figure and table. */
export function halfLifeDigits(lives: readonly HalfLifeRow[]): number {
  const reached = lives.filter(({ status }) => status === "reached");
  return reached.length > 0 ? digitsOfAll(reached) : 2;
}

export function findingOf(lives: readonly HalfLifeRow[], cells: Cells): string {
  const reached = lives.filter(({ status }) => status === "reached").filter(isDefined);
  const open = lives.filter(({ status }) => status === "uncertain" || status === "not-reached");
  const lacking = lives.length - reached.length - open.length;
  if (lacking === lives.length) return `Selectivity has no half-life here: ${lives[0].reason}.`;
  const where = (some: readonly HalfLifeRow[]): string => cells.where(some, lives);
  const digits = halfLifeDigits(lives);
  const clauses: string[] = [];
  if (reached.length === 1) {
    clauses.push(`falls to half by round ${stated(reached[0], LEVEL, digits)}${where(reached)}`);
  } else if (reached.length > 1) {
    const pair = apart(reached);
    const [first, last] = pair ?? extremes(reached);
    for (const row of [first, last]) cells.mention(row);
    const [soon, late] = [stated(first, LEVEL, digits), stated(last, "", digits)];
    const span = first.estimate === last.estimate ? soon : `${soon} to ${late}, with no difference shown,`;
    clauses.push(
      pair
        ? `falls to half sooner${cells.at(first)}, by round ${soon}, than${cells.at(last)}, by round ${late}`
        : `falls to half by round ${span}${where(reached)}`,
    );
  }
  if (open.length > 0) {
    // "Not in all settings" would leave room for some in which it is shown.
    const place = open.length === lives.length && open.length > 1 ? ", in any setting" : where(open);
    clauses.push(`is not shown to fall to half in the rounds run${place}`);
  }
  if (lacking > 0) clauses.push(`has no half-life${where(lives.filter(({ status }) => status === "undefined"))}`);
  return `Selectivity ${clauses.join(", and ")}.`;
}

/** What the finding's words mean, and what was done to the system on the way. */
export function detailsOf(lives: readonly HalfLifeRow[], labels: Labels): string[] {
  labels.define({
    title: "half-life",
    description: "The first round at which selectivity has fallen to half of its value in round 0",
  });
  labels.define({ title: "gate", description: "A step at which the group lets some claims through and stops others" });
  labels.define({ title: "unique claim", description: "A claim whose source no other agent on the task has" });
  const gates = listed([...new Set(lives.map(({ stage }) => stage))], "or");
  const meaning =
    `Selectivity (J) is how well the group's gates tell true claims from false ones: the share of true unique claims that get past the last gate (${gates}), less the share of false ones. ` +
    "It is 1 for a perfect filter and 0 for a blind one. Its half-life is the round by which it has lost half of its value in round 0.";
  const events = eventsOf(lives, labels);
  if (events.length === 0) return [meaning];
  const schedule =
    events.length > MOST_EVENTS
      ? `The curve may jump at any of ${events.length} scheduled changes, from round ${events[0].from} on.`
      : `The curve may jump where a change is scheduled. ${events.map(({ label, from }) => `Round ${from}: ${label}.`).join(" ")}`;
  return [meaning, schedule];
}
