import { type StoredRun, scenarioFile } from "../../runner/read-folder.js";
import type { Chart } from "../charts.js";
import { type Block, blocksOf, type Content, type Document, type Figure } from "../document.js";
import { listed } from "../format.js";
import { dots } from "./charts/dots.js";
import { heatMap } from "./charts/heat-map.js";
import { lines } from "./charts/lines.js";
import { scatter } from "./charts/scatter.js";
import { type Drawing, figureSvg } from "./charts/strips.js";
import { element, escaped } from "./markup.js";
import { STYLE } from "./style.js";
import { tableHtml } from "./table.js";

const [WIDE, NARROW] = [680, 336];
const MOST_WARNINGS = 6;
const CAVEAT = "A simulation is no evidence about real models: it shows what follows from its scenario's assumptions.";

/** A document as one self-contained page, and its figures' files by name. Importing this loads the plotting library. */
export function renderHtml(
  document: Document,
  stored: StoredRun,
  reproduction: Reproduction,
): { html: string; figures: Map<string, string> } {
  const { manifest, scenario, scenarioTexts } = stored;
  const figures = new Map<string, string>();
  const figureHtml = (figure: Figure): string => {
    const number = figures.size + 1;
    const name = `figure-${number}-${figure.kind}.svg`;
    const drawing = drawingOf(figure.chart);
    const svg = figureSvg(figure.title, drawing, WIDE);
    figures.set(name, svg);
    // The link holds the figure itself, so that it still works when the page is sent on alone.
    const link = `<a class="save" download="${name}" href="data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}">`;
    return [
      `<figure><div class="wide">${svg}</div><div class="narrow">${figureSvg(figure.title, drawing, NARROW)}</div>`,
      `<figcaption>Figure ${number}. ${escaped(figure.caption)} ${link}Save as SVG</a></figcaption></figure>`,
    ].join("\n");
  };
  // The first few warnings move up under the finding, and any others stay where they are.
  const warnings: string[] = [];
  const contentHtml = (content: Content): string[] => blocksOf(content).flatMap(blockHtml);
  const blockHtml = (block: Block): string | string[] => {
    if (typeof block === "string") return element("p", block);
    if ("heading" in block) return [element("h2", block.heading), ...contentHtml(block.content)];
    if ("code" in block) return preformatted(block.code, block.language);
    if ("chart" in block) return figureHtml(block);
    if ("rows" in block) return tableHtml(block);
    const moved = block.warns ? block.items.slice(0, MOST_WARNINGS - warnings.length) : [];
    warnings.push(...moved);
    const items = block.items.slice(moved.length).map((item) => element("li", item));
    return items.length > 0 ? ["<ul>", ...items, "</ul>"] : [];
  };
  const parts = contentHtml(document.content);
  const alone = scenarioTexts.length === 1;
  const name = alone ? scenario.name : `${scenarioTexts.length} scenarios`;
  const heading = `dissensus ${manifest.command}${name ? `: ${name}` : ""}`;
  const html = [
    '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    element("title", heading),
    `<style>${STYLE}</style>\n</head>\n<body>\n<main>`,
    element("p", heading, 'class="quiet"'),
    element("h1", document.finding ?? heading),
    ...warnings.map((warning) => element("p", warning, 'class="warning"')),
    element("p", document.caveat ?? CAVEAT),
    alone &&
      typeof scenario.description === "string" &&
      element("p", `The scenario: ${scenario.description.trim().replace(/\s+/g, " ")}`, 'class="quiet"'),
    ...parts,
    ...reproductionHtml(stored, reproduction),
    "</main>\n</body>\n</html>",
  ];
  return { html: html.filter(Boolean).join("\n"), figures };
}

/** The shell command that gives a stored result again. */
export interface Reproduction {
  readonly command: string;
  /** The files that it reads. */
  readonly needs: string[];
}

function drawingOf(chart: Chart): Drawing {
  if (chart.type === "scatter") return scatter(chart);
  return chart.type === "lines" ? lines(chart) : chart.type === "dots" ? dots(chart) : heatMap(chart);
}

function preformatted(text: string, kind: string): string {
  return `<pre class="${escaped(kind)}">${text.trimEnd().replace(/[^\n\t]+/g, escaped)}</pre>`;
}

function reproductionHtml(stored: StoredRun, { command, needs }: Reproduction): string[] {
  const { version, seed, scenarioHash } = stored.manifest;
  return [
    element("h2", "To reproduce this"),
    ...stored.scenarioTexts.flatMap((text, k) => [
      element("p", scenarioFile(k), 'class="quiet"'),
      preformatted(text, "scenario"),
    ]),
    element("p", `Run this where it finds ${listed(needs)}:`),
    preformatted(command, "command"),
    element("p", `dissensus ${version}, seed ${seed}, scenario hash ${scenarioHash.slice(0, 16)}`, 'class="quiet"'),
  ];
}
