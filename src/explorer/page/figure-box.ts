import type { Chart } from "../../report/charts.js";
import { figureSvg, NARROW, WIDE } from "../../report/html/figure.js";
import { button, fill, html, save } from "./dom.js";

/** A figure as a report draws it, at the width that it has on the page. */
export class FigureBox {
  readonly element = html("div", { class: "figure" });
  readonly saveButton: HTMLButtonElement;
  private drawn = "";
  private last: [title: string, chart: Chart] | undefined;

  constructor(file: string) {
    const saveLast = (): void => this.last && save(file, "image/svg+xml", figureSvg(...this.last, WIDE));
    this.saveButton = button("Save figure", saveLast);
  }

  show(title: string, chart: Chart): void {
    const width = Math.max(NARROW - 40, Math.min(WIDE + 100, this.element.clientWidth));
    const key = JSON.stringify([title, chart, width]);
    if (key === this.drawn) return;
    [this.drawn, this.last] = [key, [title, chart]];
    const parsed = new DOMParser().parseFromString(figureSvg(title, chart, width), "image/svg+xml");
    fill(this.element, parsed.documentElement);
  }
}
