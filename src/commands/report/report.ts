import { join } from "node:path";
import { vocabularyOf } from "../../catalog/vocabulary.js";
import { InputError } from "../../kernel/input-error.js";
import { isRows } from "../../kernel/rows.js";
import { suggest } from "../../kernel/suggest.js";
import { renderHtml } from "../../report/html/page.js";
import { Labels } from "../../report/labels.js";
import { withArrays } from "../../runner/held.js";
import { openFolder } from "../../runner/read-folder.js";
import { writeReportFiles } from "../../runner/report-files.js";
import { commandNamed } from "../commands.js";
import { reproduction } from "./reproduce.js";

const PAGE = "report.html";

export interface ReportOptions {
  /** The metrics of a `run` or a `half-life` to draw, in place of the usual ones. */
  metrics?: readonly string[];
  /** The swept path of a `run` to put on the horizontal axis. */
  across?: string;
  /** Your own words, by scenario path or metric, or for the page's `title`, or that of `figure-1` and so on. */
  labels?: Readonly<Record<string, string>>;
}

export interface Report {
  /** The sentences that the page leads with. */
  finding: string;
  /** The paths of what was written. */
  page: string;
  figures: string[];
}

/** Writes one self-contained HTML page into a finished result folder, and its figures as SVG files beside it. */
export async function report(folder: string, options: ReportOptions = {}): Promise<Report> {
  const { metrics = [], labels: overrides = {}, across } = options;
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
  if (across !== undefined && name !== "run")
    throw new InputError(`--across can have no effect on the result of ${name}`);
  const { vocabulary } = stored.manifest;
  const vocabularies = [vocabularyOf(), ...(vocabulary ? [vocabulary] : [])];
  const labels = new Labels({ vocabularies, scenarios: stored.scenarios, overrides });
  const document = (await command.presentation()).present(stored.result, labels, { ...stored, metrics, across });
  const { html, figures } = renderHtml(document, labels, stored, reproduction(command, stored));
  checkOverrides(overrides, labels, figures.size);
  writeReportFiles(folder, new Map([...figures, [PAGE, html]]));
  return {
    finding: [document.finding ?? "", ...(document.details ?? [])].join(" "),
    page: join(folder, PAGE),
    figures: [...figures.keys()].map((name) => join(folder, name)),
  };
}

/** A misspelt name would otherwise leave the old words in a figure without a sign. */
function checkOverrides(overrides: object, labels: Labels, figures: number): void {
  const titles = ["title", ...Array.from({ length: figures }, (_, k) => `figure-${k + 1}`)];
  const known = [...titles, ...labels.used.map(({ name }) => name).filter(Boolean)];
  for (const [name, text] of Object.entries(overrides)) {
    if (typeof text !== "string" || text === "") throw new InputError(`--label ${name}: give it some text`);
    if (!known.includes(name))
      throw new InputError(`--label ${name}: the page shows no such thing${suggest(name, known)}`);
  }
}
