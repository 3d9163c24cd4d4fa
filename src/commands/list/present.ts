import type { Document } from "../../report/document.js";
import { plain } from "../../report/format.js";
import type { Listings } from "./list.js";

type Entry = Listings[keyof Listings][number];

function headingOf(entry: Entry): string {
  if ("command" in entry) return `${entry.name}  (${entry.command})`;
  if ("kind" in entry) return `${entry.kind} ${entry.name}${entry.builtIn ? "" : "  (from a module)"}`;
  if ("group" in entry) {
    const remark = entry.auditOnly ? "; from audit" : entry.builtIn ? "" : "; from a module";
    return `${entry.name}: ${entry.title}  (${entry.group}${remark})`;
  }
  return `${entry.path}: ${entry.title}  (${entry.type}${entry.default === null ? "" : `; default ${plain(entry.default)}`})`;
}

/** Descriptions are too long for a column, so each stands under its entry. A suite's many worlds are only named. */
export function present(result: Partial<Listings>): Document {
  const entries: Entry[] = Object.values(result).flat();
  const items = entries.flatMap((entry) => {
    const described = entry.description && !("command" in entry && entry.name.includes("/"));
    return [headingOf(entry), ...(described ? [`    ${entry.description?.trim().replace(/\s+/g, " ")}`] : [])];
  });
  return { content: { items } };
}
