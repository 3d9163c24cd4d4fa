export const figure = (value) => value.toLocaleString("en-US", { maximumSignificantDigits: 3 });

/** A row of the table of targets. The target is `least` or `under`; a ratio without one is for comparison. A list of ratios is given as its range. */
export function comparison({ what, ours, against, theirs, ratio, least, under }) {
  const target = least ? `${least}× or more` : under ? `under ${under}×` : "";
  const passes = [ratio].flat();
  const meeting = passes.filter((own) => (least ? own >= least : own < under)).length;
  const met =
    target && (meeting === passes.length ? "yes" : meeting === 0 ? "no" : `in ${meeting} of ${passes.length}`);
  const range = [...new Set([Math.min(...passes), Math.max(...passes)].map(figure))].join(" to ");
  return { what, dissensus: ours, against: `${against}: ${theirs}`, ratio: `${range}×`, target, met };
}

export function skipped(what, against, reason) {
  return { what, dissensus: "", against: `${against}: skipped (${reason})`, ratio: "", target: "", met: "" };
}

export function markdown(rows) {
  const header = Object.keys(rows[0]);
  const lines = [header, ...rows.map((row) => header.map((column) => row[column].replaceAll("|", "\\|")))];
  const widths = header.map((_, k) => Math.max(3, ...lines.map((line) => line[k].length)));
  lines.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  return lines.map((line) => `| ${line.map((text, k) => text.padEnd(widths[k])).join(" | ")} |`).join("\n");
}
