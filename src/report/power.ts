import type { PowerResult } from "../study/power.js";
import { fixed, groupBy, interval, paragraphs, plain, printable, textTable } from "./text.js";

const MOST_CURVES = 6;

type Lists = ReturnType<PowerResult["toJSON"]>;
type InCell = { cell: Record<string, unknown> };

const swept = ({ cell }: InCell): string[] => Object.values(cell).map(plain);

export function powerText(result: PowerResult): string {
  const { curve, required, effect, warnings } = result.toJSON();
  const paths = Object.keys(required[0].cell);
  const notes = required.flatMap(({ cell, reason }) => (reason ? [{ cell, message: reason }] : []));
  return paragraphs(
    required.length <= MOST_CURVES ? curveTable(paths, curve) : "--json gives each cell's power curve.",
    requiredTable(paths, required, effect),
    [...remarks("note", notes, required.length), ...remarks("warning", warnings, required.length)].join("\n"),
  );
}

function curveTable(paths: string[], curve: Lists["curve"]): string {
  return textTable(
    [...paths, "tasks per arm", "power", "95% interval", "wrong sign", "exaggeration", "failed"],
    curve.map((row) => [
      ...swept(row),
      `${row.size}`,
      fixed(row.power, 3),
      interval(row.lower, row.upper, 3),
      fixed(row.wrongSign, 3),
      fixed(row.exaggeration, 2),
      `${row.failed}`,
    ]),
  );
}

/** One table for each planned analysis, under a line that states it. */
function requiredTable(paths: string[], required: Lists["required"], effects: Lists["effect"]): string {
  const lines = required.map((row, k) => {
    const { outcome, control, treatment, estimate, se } = effects[k];
    return {
      plan: `Tasks per arm for power ${row.target} on ${outcome} (${row.test} test, two-sided α ${row.alpha}, shares: ${row.shares})`,
      columns: [
        ...swept(row),
        fixed(control),
        fixed(treatment),
        `${fixed(estimate)} ±${fixed(se)}`,
        fixed(row.size, 0),
        interval(row.lower, row.upper, 0),
        `${row.simulations}`,
      ],
    };
  });
  const header = [...paths, "control", "treatment", "true effect", "required", "95% interval", "simulations"];
  const tables = groupBy(lines, ({ plan }) => plan).map((group) => {
    const rows = group.map(({ columns }) => columns);
    return paragraphs(printable(group[0].plan), textTable(header, rows));
  });
  return paragraphs(...tables);
}

/** A remark that holds in every cell is made once. */
function remarks(label: string, rows: Lists["warnings"], cells: number): string[] {
  const place = ({ cell }: InCell): string =>
    Object.entries(cell)
      .map(([path, value]) => `${path}=${plain(value)}`)
      .join(", ");
  return groupBy(rows, ({ message }) => message).map((same) =>
    printable(`${label}${same.length === cells ? "" : ` (${same.map(place).join("; ")})`}: ${same[0].message}`),
  );
}
