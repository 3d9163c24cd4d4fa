import { type StoredRun, scenarioFile } from "../../runner/read-folder.js";
import { type Block, blocksOf, type Code, type Content, type Document, type Figure } from "../document.js";
import { listed } from "../format.js";
import { capitalised, type Labels } from "../labels.js";
import { figureSvg, NARROW, WIDE } from "./figure.js";
import { download, element, escaped, prose } from "./markup.js";
import { STYLE } from "./style.js";
import { tableHtml } from "./table.js";

const MOST_WARNINGS = 6;
const CAVEAT = "A simulation is no evidence about real models: it shows what follows from its scenario's assumptions.";

/** The shell command that gives a stored result again. */
export interface Reproduction {
  readonly command: string;
  /** The files that it reads. */
  readonly needs: string[];
}

/** A document as one self-contained page, and its figures' files by name. Importing this loads the plotting library. */
export function renderHtml(
  document: Document,
  labels: Labels,
  stored: StoredRun,
  reproduction: Reproduction,
): { html: string; figures: Map<string, string> } {
  const { manifest, scenario, scenarios } = stored;
  const body = new Body(labels);
  const parts = body.of(document.content);
  const alone = scenarios.length === 1;
  const name = alone ? labels.scenarioName : `${scenarios.length} scenarios`;
  const origin = `dissensus ${manifest.command}${name ? `: ${name}` : ""}`;
  const title = labels.title("title");
  const { finding } = document;
  const html = [
    '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    element("title", title ?? origin),
    `<style>${STYLE}</style>\n</head>\n<body>\n<main>`,
    element("p", origin, 'class="quiet"'),
    `<h1>${title === undefined ? prose(finding ?? origin) : escaped(title)}</h1>`,
    title !== undefined && finding && `<p class="finding">${prose(finding)}</p>`,
    ...(document.details ?? []).map((sentence) => `<p class="lead">${prose(sentence)}</p>`),
    ...body.warnings.map((warning) => `<p class="warning">${prose(warning)}</p>`),
    alone &&
      typeof scenario.description === "string" &&
      element("p", `The scenario: ${scenario.description.trim().replace(/\s+/g, " ")}`, 'class="quiet"'),
    element("p", document.caveat ?? CAVEAT, 'class="quiet"'),
    ...parts,
    ...glossaryHtml(labels),
    ...reproductionHtml(stored, reproduction),
    "</main>\n</body>\n</html>",
  ];
  return { html: html.filter(Boolean).join("\n"), figures: body.figures };
}

/** Lays out blocks, and numbers their figures and tables. */
class Body {
  readonly figures = new Map<string, string>();
  /** The first few warnings move up under the finding, and any others stay where they are. */
  readonly warnings: string[] = [];
  private tables = 0;

  constructor(private readonly labels: Labels) {}

  of(content: Content): string[] {
    return blocksOf(content).flatMap((block) => this.block(block));
  }

  private block(block: Block): string | string[] {
    if (typeof block === "string") return `<p>${prose(block)}</p>`;
    if ("heading" in block) {
      const inner = this.of(block.content);
      return block.folded ? folded(block.heading, inner) : [element("h2", block.heading), ...inner];
    }
    if ("code" in block) return codeHtml(block);
    if ("chart" in block) return this.figure(block);
    if ("rows" in block) return tableHtml(block, `table-${++this.tables}.csv`);
    if (block.terminalOnly) return [];
    const moved = block.warns ? block.items.slice(0, MOST_WARNINGS - this.warnings.length) : [];
    this.warnings.push(...moved);
    const items = block.items.slice(moved.length).map((item) => `<li>${prose(item)}</li>`);
    return items.length > 0 ? ["<ul>", ...items, "</ul>"] : [];
  }

  private figure({ kind, caption, chart, ...usual }: Figure): string {
    const number = this.figures.size + 1;
    const name = `figure-${number}-${kind}.svg`;
    const title = this.labels.title(`figure-${number}`) ?? capitalised(usual.title);
    const [wide, narrow] = [WIDE, NARROW].map((width) => figureSvg(title, chart, width));
    this.figures.set(name, wide);
    const link = download("Save as SVG", name, "image/svg+xml", wide);
    return [
      `<figure><div class="wide">${wide}</div><div class="narrow">${narrow}</div>`,
      `<figcaption>Figure ${number}. ${prose(caption)} ${link}</figcaption></figure>`,
    ].join("\n");
  }
}

function folded(summary: string, inner: readonly string[]): string[] {
  return ["<details>", element("summary", summary), ...inner, "</details>"];
}

function codeHtml({ code, language, file }: Code): string[] {
  const text = `<pre class="${escaped(language)}">${code.trimEnd().replace(/[^\n\t]+/g, escaped)}</pre>`;
  if (file === undefined) return [text];
  return [
    '<div class="file">',
    download("Save", file, "text/plain;charset=utf-8", code),
    ...folded(file, [text]),
    "</div>",
  ];
}

/** What each label on the page means, and the name by which scenarios and scripts know it. */
function glossaryHtml({ used }: Labels): string[] {
  const entries = used
    .filter(({ description }) => description !== "")
    .toSorted((a, b) => a.title.localeCompare(b.title, "en"))
    .map(({ title, description, name }) => {
      const meaning = `${prose(capitalised(description).replace(/\.?$/, "."))} ${name && element("code", name)}`;
      return `${element("dt", title)}<dd>${meaning}</dd>`;
    });
  return entries.length > 0 ? [element("h2", "What the words mean"), "<dl>", ...entries, "</dl>"] : [];
}

function reproductionHtml({ manifest, scenarioTexts }: StoredRun, { command, needs }: Reproduction): string[] {
  const { version, seed, scenarioHash } = manifest;
  const files = scenarioTexts.flatMap((code, k) => codeHtml({ code, language: "scenario", file: scenarioFile(k) }));
  return [
    element("h2", "To reproduce this"),
    ...(scenarioTexts.length > 1 ? folded(`The ${scenarioTexts.length} scenarios`, files) : files),
    element("p", `Run this where it finds ${listed(needs)}:`),
    ...codeHtml({ code: command, language: "command" }),
    element("p", `dissensus ${version}, seed ${seed}, scenario hash ${scenarioHash.slice(0, 16)}`, 'class="quiet"'),
  ];
}
