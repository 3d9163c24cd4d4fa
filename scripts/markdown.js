// Tables for the scripts that write results/ and the figures of the manual.
import { fixed } from "../dist/report/format.js";

export const table = (header, rows) =>
  [header, header.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");

/** As in "0.71 (0.65 to 0.77)". */
export const span = ({ estimate, lower, upper }, digits) =>
  `${fixed(estimate, digits)} (${fixed(lower, digits)} to ${fixed(upper, digits)})`;
