import type { HalfLifeResult } from "../study/half-life.js";
import { shownRounds, withError } from "./summary.js";
import { fixed, groupBy, interval, paragraphs, plain, textTable } from "./text.js";

export function halfLifeText(result: HalfLifeResult): string {
  const { summary, halfLife } = result.toJSON();
  const paths = Object.keys(halfLife[0].cell);
  const shown = shownRounds(summary);
  const selectivity = summary.filter(({ metric, round }) => metric === "selectivity" && shown(round));
  const series = groupBy(selectivity, ({ cell }) => cell).map((rows, k) =>
    rows.filter(({ stage }) => stage === halfLife[k].stage),
  );
  const rounds = [...new Set(selectivity.map(({ round }) => round ?? 0))].sort((a, b) => a - b);
  const byRound = textTable(
    ["round", ...halfLife.map((_, k) => (paths.length > 0 ? `cell ${k}` : "selectivity"))],
    rounds.map((round) => [`${round}`, ...series.map((rows) => withError(rows.find((row) => row.round === round)))]),
  );
  const verdicts = textTable(
    [...(paths.length > 0 ? ["cell", ...paths] : []), "status", "half-life", "95% interval", "last J / first", "note"],
    halfLife.map((row, k) => [
      ...(paths.length > 0 ? [`${k}`, ...Object.values(row.cell).map(plain)] : []),
      row.status,
      fixed(row.estimate, 2),
      interval(row.lower, row.upper, 2),
      fixed(row.lastLevel, 3),
      row.reason ?? "",
    ]),
  );
  return paragraphs(
    halfLife.length <= 6 && `Selectivity J at the last gate, ± its standard error\n\n${byRound}`,
    verdicts,
  );
}
