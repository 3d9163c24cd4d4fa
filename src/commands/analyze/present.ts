import type { Document, Plain } from "../../report/document.js";
import { fixed, interval, pValue } from "../../report/format.js";
import { clamp } from "../../stats/clamp.js";
import type { AnalyzeResult, TermRow } from "./analyze.js";

/** Enough to show two digits of the error, whatever the predictor's units. */
function digitsOf({ se }: TermRow): number {
  return se ? clamp(1 - Math.floor(Math.log10(se)), 4, 20) : 4;
}

export function present(result: Plain<AnalyzeResult>): Document {
  const { method, scale, n, logLik, conclusion, fixed: terms, random, arms, warnings } = result;
  const { rule, direction, margin } = conclusion;
  const side = direction === "either" ? "" : `, and ${direction} than 0`;
  const claim = rule === "difference" ? "not 0" : `${rule === "equivalence" ? "within" : "beyond"} ±${margin}`;
  const likelihood = logLik === null ? "" : `; log-likelihood ${fixed(logLik, 2)}`;
  const withDegrees = terms.some(({ degrees }) => degrees !== null);
  return {
    content: [
      `${method[0].toUpperCase()}${method.slice(1)}: ${n} rows${likelihood}`,
      {
        header: ["term", scale === "outcome" ? "estimate" : scale, "se", "95% interval", "df", "p", "Holm's p", "note"],
        rows: terms.map((row) => [
          row.term,
          fixed(row.estimate, digitsOf(row)),
          fixed(row.se, digitsOf(row)),
          interval(row.lower, row.upper, digitsOf(row)),
          withDegrees ? fixed(row.degrees, 1) : undefined,
          pValue(row.p),
          "pHolm" in terms[0] ? pValue(row.pHolm) : undefined,
          row.reason || undefined,
        ]),
      },
      (rule !== "difference" || side !== "") && `A small p shows that an effect is ${claim}${side}.`,
      { header: ["group", "levels", "sd"], rows: random.map(({ group, levels, sd }) => [group, levels, fixed(sd)]) },
      {
        header: ["arm", "n", "mean", ...terms.map(({ term }) => `weight in ${term}`)],
        rows: arms.map(({ arm, n: size, mean }) => [
          arm,
          size,
          fixed(mean),
          ...terms.map(({ weights }) => Number(weights?.[arm].toPrecision(4))),
        ]),
      },
      { items: warnings.map((warning) => `warning: ${warning}`), warns: true },
    ],
  };
}
