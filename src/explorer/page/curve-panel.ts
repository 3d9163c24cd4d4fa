import type { Chart } from "../../report/charts.js";
import type { Value } from "../../report/format.js";
import { capitalised } from "../../report/labels.js";
import { type Curve, HALF_LIFE, type Reading } from "../messages.js";
import { CommandBox } from "./command-box.js";
import { fill, html, labelled, offer, say } from "./dom.js";
import { FigureBox } from "./figure-box.js";
import type { Model } from "./model.js";
import { dotsRow, isOpen, NO_VALUE, readingOf, readingWords } from "./readings.js";
import type { State } from "./state.js";

/** The leading measure over the values of one control. */
export class CurvePanel {
  readonly element: HTMLElement;
  private readonly choice = html("select", { id: "curve" });
  private readonly values = html("input", { id: "values", type: "text", spellcheck: "false" });
  private readonly valuesField = labelled("Over the values", this.values);
  private readonly message = html("p", { id: "curve-message", class: "message", "aria-live": "polite" });
  private readonly figure = new FigureBox("curve.svg");
  private readonly table = html("tbody");
  private readonly command = new CommandBox("curve");
  private readonly results = html(
    "div",
    {},
    this.figure.element,
    html("div", { class: "tools" }, this.figure.saveButton),
    html("details", {}, html("summary", {}, "The curve's numbers"), html("table", {}, this.table)),
    this.command.element,
  );

  constructor(
    private readonly model: Model,
    change: (changes: Partial<State>) => void,
  ) {
    const { choice, values } = this;
    choice.addEventListener("change", () => change({ curve: choice.value, values: "" }));
    values.addEventListener("change", () => change({ curve: choice.value, values: values.value }));
    this.element = html(
      "section",
      { class: "card" },
      html("h2", {}, "Sweep one control"),
      html("div", { class: "tools" }, labelled("Vary", choice), this.valuesField),
      this.message,
      this.results,
    );
  }

  update(): void {
    const { model } = this;
    const { description, state, curve, shown, curveFault, isCurveStale } = model;
    this.element.hidden = !description || !shown;
    if (!description || !shown) return;
    const id = state.curve ?? curve?.id ?? "";
    const ids = new Set([...description.featured, ...state.edits.map(([own]) => own), id]);
    const options = [...ids].filter(Boolean).map((own) => [own, capitalised(model.control(own).title)] as const);
    offer(this.choice, [...options, ["", "Nothing"]], id);
    this.valuesField.hidden = id === "" || (id.startsWith("sweep.") && state.values === "");
    this.values.placeholder = curve?.id === id ? curve.values : "such as 1, 2, 3";
    if (document.activeElement !== this.values) this.values.value = state.values;
    say(this.message, curveFault?.replace(/^option set /, "") ?? "");
    this.message.classList.toggle("fault", curveFault !== undefined);
    this.results.hidden = id === "" || !curve;
    this.results.classList.toggle("stale", isCurveStale);
    if (this.results.hidden || !curve) return;
    const readings = model.points.map((outcome) => readingOf(outcome, shown.id) ?? NO_VALUE);
    this.figure.show(`${capitalised(shown.title)}, by ${curve.title}`, this.chartOf(curve, shown, readings));
    this.command.show(curve.commands[shown.id === HALF_LIFE ? "halfLife" : "run"]);
    const rows = readings.map((reading, k) => {
      const exact = { "data-point": k, "data-value": JSON.stringify([reading.estimate, reading.lower, reading.upper]) };
      return html("tr", exact, html("td", {}, curve.labels[k]), html("td", {}, readingWords(reading)));
    });
    fill(this.table, ...rows);
  }

  private chartOf(curve: Curve, shown: Reading, readings: readonly Value[]): Chart {
    const { labels, places, title } = curve;
    const final = this.model.points.filter(({ done, total }) => done === total).length;
    const progress = final < labels.length ? [`${final} of the ${labels.length} points are final so far.`] : [];
    const notes = [...progress, ...curve.notes];
    const axis = `${shown.title}, with 95% intervals`;
    if (!places || readings.every(isOpen)) {
      return { type: "dots", x: axis, notes, rows: labels.map((label, k) => dotsRow(label, readings[k])) };
    }
    const points = readings.map((reading, k) => ({ ...reading, x: places[k] }));
    const open = labels.filter((_, k) => readings[k] && isOpen(readings[k]));
    if (open.length > 0) notes.push(`Not reached in the rounds run at ${open.join(", ")}.`);
    const series = [{ name: "", points: points.filter((point) => !isOpen(point)) }];
    return { type: "lines", x: title, y: axis, series, notes };
  }
}
