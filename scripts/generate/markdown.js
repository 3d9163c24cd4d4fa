export const code = (text) => `\`${text}\``;

export function table(header, rows) {
  if (rows.length === 0) return "";
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [header, header.map(() => "---"), ...rows].map(line).join("\n");
}

export function page(title, ...parts) {
  const notice = "<!-- Written by scripts/generate.js from the definitions in the source. Do not edit. -->";
  return `${[`# ${title}`, notice, ...parts.flat(2)].filter(Boolean).join("\n\n")}\n`;
}
