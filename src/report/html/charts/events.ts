import * as Plot from "@observablehq/plot";
import { groupBy } from "../../../kernel/groups.js";
import type { Lines } from "../../charts.js";
import { listed } from "../../format.js";
import { GREY, type Strip, textStrip, textWidth, tick } from "./strips.js";

type Event = NonNullable<Lines["events"]>[number];

const LETTERS = [..."ABCDEFGH"];
/** With more places than this, the key counts them. */
const MOST_LISTED = 6;

/** Events of one label share a letter. Those past the last letter are drawn without one. */
function lettered(events: readonly Event[]): { letter: string; own: Event[] }[] {
  return groupBy(events, ({ label }) => label)
    .slice(0, LETTERS.length)
    .map((own, k) => ({ letter: LETTERS[k], own }));
}

/** Dashed lines or shaded stretches, with their letters above the plot. `pixels` is how far along the plot a place is. */
export function eventMarks(events: readonly Event[], pixels: (x: number) => number, width: number): Plot.Markish[] {
  if (events.length === 0) return [];
  const places = lettered(events).flatMap(({ letter, own }) => own.map(({ from }) => ({ letter, x: from })));
  // Letters that would overlap are written side by side.
  const tags: { letters: Set<string>; first: number; last: number }[] = [];
  const textOf = ({ letters }: (typeof tags)[number]): string => [...letters].join(" ");
  for (const { letter, x } of places.sort((a, b) => a.x - b.x)) {
    const tag = tags.at(-1);
    const reach = tag ? (pixels(tag.first) + pixels(tag.last) + textWidth(`${textOf(tag)} M`)) / 2 : -Infinity;
    if (tag && pixels(x) < reach) Object.assign(tag, { letters: tag.letters.add(letter), last: x });
    else tags.push({ letters: new Set([letter]), first: x, last: x });
  }
  const stretches = events.filter(({ to }) => to !== undefined);
  return [
    Plot.rectX(stretches, { x1: "from", x2: "to", fill: GREY, fillOpacity: 0.1 }),
    Plot.ruleX(events, { x: "from", stroke: GREY, strokeDasharray: "3 3" }),
    ...tags.map((tag) => {
      const [x, text] = [(tag.first + tag.last) / 2, textOf(tag)];
      const dx = Math.min(0, width - pixels(x) - textWidth(text) / 2);
      return Plot.text([text], { x, frameAnchor: "top", lineAnchor: "bottom", dx, dy: -3, fontWeight: "bold" });
    }),
  ];
}

/** What each letter stands for. `axis` names the places, as "round" does. */
export function eventKey(events: readonly Event[], axis: string, width: number): Strip[] {
  const groups = lettered(events);
  const lines = groups.map(({ letter, own }) => {
    const places = own.map(({ from, to }) => (to === undefined ? tick(from) : `${tick(from)} to ${tick(to)}`));
    const where = places.length > MOST_LISTED ? `${places.length} times` : `${axis} ${listed(places)}`;
    return `${letter}, ${where}: ${own[0].label}.`;
  });
  const rest = events.length - groups.flatMap(({ own }) => own).length;
  if (rest > 0) lines.push(`Dashed lines with no letter mark ${rest} more.`);
  return lines.map((line) => textStrip(line, width, "note"));
}
