import { type Cells, cellFinder } from "../../report/cells.js";
import { MOST_SERIES, type Series } from "../../report/charts.js";
import type { Figure } from "../../report/document.js";
import { sizeWords } from "./finding.js";
import type { PowerLists, RequiredRow } from "./rows.js";

export function powerCurve({ curve, solved }: PowerLists, required: readonly RequiredRow[], cells: Cells): Figure {
  const curveOf = cellFinder(curve);
  const drawn = required.filter((plan) => curveOf(plan).length > 0);
  const solvedOf = cellFinder(solved);
  const { shown, notes } = cells.pick(drawn, MOST_SERIES, (plan) => [plan]);
  const series = shown.map((plan): Series => {
    // Where a path was solved for, the size was given and not found.
    const given = solvedOf(plan).at(0);
    const about = given
      ? `${cells.labels.key(given.path)} ${Number(given.shownAt.toPrecision(3))}`
      : `required size ${sizeWords(plan)}`;
    return {
      name: [cells.nameOf(plan), about].filter(Boolean).join("; "),
      points: curveOf(plan).map((row) => ({ ...row, x: row.size, estimate: row.power })),
      ...(!given && plan.size !== null && { crossing: { ...plan, estimate: plan.size, y: plan.target } }),
    };
  });
  const [targets, units] = [new Set(drawn.map(({ target }) => target)), new Set(drawn.map(({ unit }) => unit))];
  const level = targets.size === 1 ? drawn[0].target : undefined;
  const legend = [
    level !== undefined && `The grey line is the target, ${level}.`,
    series.some(({ crossing }) => crossing) && "A hollow mark is a required size, and its bar the 95% interval.",
  ].filter(Boolean);
  return {
    kind: "power",
    title: `Power by size${series.length === 1 ? `: ${series[0].name}` : ""}`,
    caption: "Power is the chance that a study of that size shows what it sets out to show.",
    chart: {
      type: "lines",
      x: `${[...units].join(" or ")} per arm`,
      y: "power, with 95% intervals",
      series,
      level,
      holds: [0, 1],
      notes: [...(legend.length > 0 ? [legend.join(" ")] : []), ...notes],
    },
  };
}
