import { join } from "node:path";
import { InputError } from "../../kernel/input-error.js";
import { isRows } from "../../kernel/rows.js";
import { renderHtml } from "../../report/html/page.js";
import { withArrays } from "../../runner/held.js";
import { openFolder } from "../../runner/read-folder.js";
import { writeReportFiles } from "../../runner/report-files.js";
import { commandNamed } from "../commands.js";
import { reproduction } from "./reproduce.js";

const PAGE = "report.html";

export interface ReportOptions {
  /** The metrics of a `run` or a `half-life` to draw, in place of the usual ones. */
  metrics?: readonly string[];
}

export interface Report {
  /** The sentence that the page leads with. */
  finding: string;
  /** The paths of what was written. */
  page: string;
  figures: string[];
}

/** Writes one self-contained HTML page into a finished result folder, and its figures as SVG files beside it. */
export async function report(folder: string, { metrics = [] }: ReportOptions = {}): Promise<Report> {
  if (typeof folder !== "string") throw new InputError("report takes the path of a result folder");
  const opened = openFolder(folder);
  const { command: name } = opened.manifest;
  const command = commandNamed(name);
  if (!command?.report || !command.presentation) {
    throw new InputError(`${folder} holds the result of "${name}", which this version cannot report`);
  }
  const stored = { ...opened, result: withArrays(opened.result, command.streamed) };
  const { lists } = command.report;
  const missing = lists.find((list) => !isRows(stored.result?.[list]));
  if (missing) throw new InputError(`cannot read ${folder}: its result.json has no "${missing}"`);
  if (metrics.length > 0 && !lists.includes("summary")) {
    throw new InputError(`--metric can have no effect on the result of ${name}`);
  }
  const document = (await command.presentation()).present(stored.result, { ...stored, metrics });
  const { html, figures } = renderHtml(document, stored, reproduction(command, stored));
  writeReportFiles(folder, new Map([...figures, [PAGE, html]]));
  return {
    finding: document.finding ?? "",
    page: join(folder, PAGE),
    figures: [...figures.keys()].map((name) => join(folder, name)),
  };
}
