import type { Axis } from "../cells.js";
import { lines } from "../charts/lines.js";
import type { Figure } from "../parts.js";
import type { Slice } from "./sweep-lines.js";

/** The cells of a sampled design, along one of its paths. */
export function scatter({ name, rows, place, level }: Slice, along: Axis): Figure {
  const { numbers, labels } = along;
  const points = rows.map((row) => ({ ...row, x: numbers?.[along.levelOf(row)] ?? along.levelOf(row) + 1 }));
  const x = numbers ? along.name : `${along.name}: ${labels.map((label, k) => `${k + 1} is ${label}`).join(", ")}`;
  return {
    kind: "scatter",
    title: `${name} by ${along.name}${place}`,
    caption: "Each point is one cell of a sampled design. Its other paths vary too, so the points are not joined.",
    chart: lines({ x, y: `${name}, with 95% intervals`, series: [{ name, points }], scattered: true, level }),
  };
}
