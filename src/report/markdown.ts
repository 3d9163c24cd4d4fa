import { type Block, blocksOf, type Document } from "./document.js";
import { entryText, grouped } from "./format.js";

/** A document as Markdown, without its figures. Table columns that are blank throughout are left out. */
export function renderMarkdown({ content, inlineMarkdown }: Document): string {
  const inline = inlineMarkdown ? (written: string) => written : text;
  const write = (block: Block, depth: number): string[] => {
    if (typeof block === "string") return [inline(block)];
    if ("heading" in block) {
      const body = blocksOf(block.content).flatMap((own) => write(own, depth + 1));
      return [`${"#".repeat(depth)} ${inline(block.heading)}`, ...body];
    }
    if ("items" in block) return [block.items.map((item) => `- ${inline(item)}`).join("\n")];
    if ("code" in block) return [`${ticks(block.code, 3)}${block.language}\n${block.code}\n${ticks(block.code, 3)}`];
    if ("chart" in block) return [];
    const rows = Array.from(block.rows, (row) =>
      row.map((entry) => (typeof entry === "string" ? inline(entry) : entryText(entry, grouped))),
    );
    const used = [...block.header.keys()].filter((k) => rows.some((row) => row[k]));
    const line = (row: string[]): string => `| ${used.map((k) => row[k].replaceAll("|", "\\|")).join(" | ")} |`;
    return [[block.header.map(inline), block.header.map(() => "---"), ...rows].map(line).join("\n")];
  };
  return blocksOf(content)
    .flatMap((block) => write(block, 1))
    .join("\n\n");
}

/** Users' words, escaped so that they mean nothing to Markdown. */
export function text(raw: string): string {
  return oneLine(raw)
    .trim()
    .replace(/[\\`*_[\]<>&~$#]|^[-+]/g, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

/** Users' words as a code span. */
export function code(raw: string): string {
  const padding = /^[` ]|[` ]$|^$/.test(oneLine(raw)) ? " " : "";
  return [ticks(raw, 1), oneLine(raw), ticks(raw, 1)].join(padding);
}

function oneLine(raw: string): string {
  return raw.replace(/[\p{Cc}\u2028\u2029]+/gu, " ");
}

/** More backticks than the text has in a row, so that it cannot close its own fence. */
function ticks(raw: string, fewest: number): string {
  return "`".repeat((raw.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), fewest));
}
