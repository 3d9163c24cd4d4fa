import { groupBy } from "../text.js";
import { MOST_SERIES } from "./charts/key.js";
import { heatMap } from "./figures/heat-map.js";
import { scatter } from "./figures/scatter.js";
import { type Slice, sweepLines } from "./figures/sweep-lines.js";
import type { Figure } from "./parts.js";
import { isDefined, shownOf, spread } from "./values.js";

const MOST_SLICES = 4;
const MOST_PATHS = 6;

/** The figures that suit a sweep's shape, and a line on what they leave out. Only the `lead` metric has all of them. */
export function sweepParts(whole: Slice, lead: boolean): (Figure | string)[] {
  const { name, cells, rows } = whole;
  if (cells.axes.length === 0) return [];
  if (!rows.some(isDefined)) return [`${name} is not defined in any cell: ${rows[0].reason ?? "no reason is stored"}.`];
  if (cells.sampled) {
    const paths = cells.axes.slice(0, MOST_PATHS);
    const more = paths.length < cells.axes.length ? [`Only the first ${MOST_PATHS} paths are drawn.`] : [];
    return lead ? [...paths.map((axis) => scatter(whole, axis)), ...more] : [];
  }
  // A line needs numbers, and says most along the longest axis.
  const rank = ({ numbers, labels }: (typeof cells.axes)[number]): number => labels.length * (numbers ? 1 : 0.6);
  const [along, ...others] = cells.axes.toSorted((a, b) => rank(b) - rank(a));
  const few = others.reduce((count, { labels }) => count * labels.length, 1) <= MOST_SERIES;
  const [inside, held] = few ? [others, []] : [others.slice(0, 1), others.slice(1)];
  const all = groupBy(rows, (row) => cells.nameOf(row, held));
  const slices = spread(all, lead ? MOST_SLICES : 2);
  const depth = inside.length === 1 ? inside[0].labels.length : 0;
  const gridded = depth > MOST_SERIES || (lead && all.length === 1 && depth > 2 && along.labels.length > 2);
  const figures = slices.flatMap((own) => {
    const slice = { ...whole, rows: own, place: `${cells.at(own[0], held)}${whole.place}` };
    const lined = depth <= MOST_SERIES || (lead && all.length === 1);
    return [
      ...(lined ? [sweepLines(slice, along, inside)] : []),
      ...(gridded ? [heatMap(slice, along, inside[0])] : []),
    ];
  });
  return [...figures, ...shownOf(slices.length, all.length, `slices of the sweep for ${name}`)];
}
