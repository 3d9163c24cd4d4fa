import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { counted, type Value } from "../../format.js";
import { element, escaped, legible } from "../markup.js";

/** A horizontal band of a figure, such as its title, its key or its plot. */
export interface Strip {
  readonly svg: string;
  readonly height: number;
}

/** A chart that is ready to draw. */
export interface Drawing {
  /** Its strips from the top down, at a width in pixels. */
  draw(width: number): Strip[];
  readonly notes: readonly string[];
}

const INK = "#1a1a1a";
export const GREY = "#595959";
export const FONT = 12;
export const LINE = 16;
/** A generous mean width of a letter, in ems: no font is at hand to measure. */
const LETTER = 0.58;

const { document } = parseHTML("<html></html>");

export function textWidth(text: string, size = FONT): number {
  const ems = (sign: string): number =>
    sign > "\u2e7f" || /[MW@%]/.test(sign) ? 1 : /[A-Z\d]/.test(sign) ? 0.66 : LETTER;
  return size * [...text].reduce((sum, sign) => sum + ems(sign), 0);
}

/** Breaks at spaces where it can, and ends in "…" if the lines run out. */
export function wrapped(text: string, width: number, most: number, size = FONT): string[] {
  const fits = (piece: string): boolean => textWidth(piece, size) <= width;
  // A word that is too long breaks after its hyphens, and failing that anywhere.
  const piecesOf = (word: string): string[] =>
    fits(word) ? [word] : word.split(/(?<=[-_])/).flatMap((part) => (fits(part) ? part : [...part]));
  const lines = [""];
  for (const word of legible(text).split(/(?<= )/)) {
    for (const piece of piecesOf(word)) {
      const last = lines.length - 1;
      if (lines[last] === "" || textWidth((lines[last] + piece).trimEnd(), size) <= width) lines[last] += piece;
      else if (lines.length < most) lines.push(piece);
      else return lines.with(last, `${[...lines[last]].slice(0, -1).join("")}…`);
    }
  }
  return lines.map((line) => line.trimEnd());
}

export function textStrip(text: string, width: number, role: "title" | "row" | "note" | "axis"): Strip {
  const size = role === "title" ? 14 : FONT;
  const style = {
    title: `font-size="${size}" font-weight="bold"`,
    row: 'font-weight="bold"',
    note: `fill="${GREY}"`,
    axis: `x="${width / 2 + 14}" text-anchor="middle"`,
  }[role];
  const lines = wrapped(text, width - (role === "axis" ? 30 : 0), 6, style.includes("bold") ? 1.12 * size : size);
  const svg = lines.map((line, k) => element("text", line, `y="${(k + 1) * (size + 4) - 3}" ${style}`)).join("");
  return { svg, height: lines.length * (size + 4) + 4 };
}

/** Users' text may go into text marks and ticks, which are escaped, and never into an attribute. */
export function plotStrip(options: Plot.PlotOptions & { width: number; height: number }): Strip {
  const drawn = Plot.plot({ ...options, document });
  drawn.querySelector("style")?.remove();
  return { svg: `<g text-anchor="middle">${drawn.innerHTML}</g>`, height: options.height };
}

/** An SVG file that can be used alone: it has its title, its key and a white background. */
export function stackedSvg(title: string, chart: Drawing, width: number): string {
  const pad = 6;
  const inner = width - 2 * pad;
  const strips = [
    textStrip(title, inner, "title"),
    ...chart.draw(inner),
    ...chart.notes.map((note) => textStrip(note, inner, "note")),
  ];
  let height = pad;
  const body = strips.map((strip) => {
    height += strip.height;
    return `<g transform="translate(${pad},${height - strip.height})">${strip.svg}</g>`;
  });
  const size = `width="${width}" height="${height + pad}"`;
  const font = `font-family="Helvetica, Arial, sans-serif" font-size="${FONT}" color="${INK}" fill="${INK}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width} ${height + pad}" ${font} role="img">`,
    `<title>${escaped(title)}</title><rect ${size} fill="white"/>`,
    ...body,
    "</svg>",
  ].join("\n");
}

export function tick(value: number): string {
  return `${Number(value.toPrecision(10))}`.replace(/^-/, "−");
}

/** From the least to the most of the values and their bounds, and never empty. */
export function extent(values: readonly Value[], also: readonly number[] = []): [number, number] {
  const all = [...values.flatMap(({ estimate, lower, upper }) => [estimate, lower, upper]), ...also];
  const numbers = all.filter((value) => value !== null).sort((a, b) => a - b);
  const [least = 0, most = 1] = [numbers[0], numbers.at(-1)];
  const room = least === most ? Math.abs(least) / 10 || 0.1 : 0;
  return [least - room, most + room];
}

/** Notes on the values that cannot be drawn, or lack a bound. */
export function gapsIn(values: readonly Value[]): string[] {
  const missing = values.filter(({ estimate }) => estimate === null).length;
  const bare = values.filter(({ estimate, lower, upper }) => estimate !== null && (lower === null || upper === null));
  return [
    ...(missing > 0 ? [`Not defined, and not drawn: ${counted(missing, "value")} of ${values.length}.`] : []),
    ...(bare.length > 0 ? [`Without a whole interval: ${counted(bare.length, "value")} of ${values.length}.`] : []),
  ];
}
