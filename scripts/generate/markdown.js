import { table as plainTable } from "../markdown.js";

export const code = (text) => `\`${text}\``;

/** A type may hold a bar, which would end its cell. */
export function table(header, rows) {
  const escaped = rows.map((cells) => cells.map((cell) => cell.replaceAll("|", "\\|")));
  return rows.length > 0 ? plainTable(header, escaped) : "";
}

export function page(title, ...parts) {
  const notice = "<!-- Written by scripts/generate.js from the definitions in the source. Do not edit. -->";
  return `${[`# ${title}`, notice, ...parts.flat(2)].filter(Boolean).join("\n\n")}\n`;
}
