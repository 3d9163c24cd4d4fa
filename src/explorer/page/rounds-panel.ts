import type { HalfLifeRow } from "../../analysis/rows.js";
import type { Series } from "../../report/charts.js";
import { entryText, interval, stated } from "../../report/format.js";
import { halfLifeMark, halfLifeNotes } from "../../report/half-life-mark.js";
import type { Outcome } from "../messages.js";
import { CommandBox } from "./command-box.js";
import { html } from "./dom.js";
import { FigureBox } from "./figure-box.js";
import type { Model } from "./model.js";

function halfLifeWords(row: HalfLifeRow): string {
  if (row.status === "reached") return `half-life ${stated(row)} rounds`;
  if (row.lower === null) return "no half-life";
  return `half-life not shown to be reached, ${entryText(interval(row.lower, null, 1))} rounds`;
}

function seriesOf(name: string, outcome: Outcome | string | undefined): Series[] {
  if (typeof outcome !== "object" || !outcome.selectivity) return [];
  const { points, halfLife } = outcome.selectivity;
  return [{ name: `${name}: ${halfLifeWords(halfLife)}`, points, crossing: halfLifeMark(halfLife, points) }];
}

/** Selectivity by round with its half-life, for a scenario of several rounds that has claims. */
export class RoundsPanel {
  private readonly figure = new FigureBox("selectivity.svg");
  private readonly command = new CommandBox("half-life");
  readonly element = html(
    "section",
    { class: "card", id: "rounds" },
    html("h2", {}, "Round by round"),
    html(
      "p",
      { class: "quiet" },
      "Selectivity is the share of true claims that pass the last gate, less the share of false ones. ",
      "Its half-life is the round at which it has fallen to half of its value in round 0.",
    ),
    this.figure.element,
    html("div", { class: "tools" }, this.figure.saveButton),
    this.command.element,
  );

  constructor(private readonly model: Model) {}

  update(): void {
    const { current, pins, isStale, commands } = this.model;
    const own = current?.selectivity;
    // Where selectivity takes a run of its own, the panel keeps its place until that has begun.
    this.element.hidden = !commands?.halfLife;
    this.figure.element.classList.toggle("stale", isStale || !own);
    this.command.show(commands?.halfLife);
    if (!own || this.element.hidden) return;
    const series = [...seriesOf("Now", current), ...pins.flatMap((pin, k) => seriesOf(`Pin ${k + 1}`, pin))];
    this.figure.show(`Selectivity by round${series.length > 1 ? "" : `: ${halfLifeWords(own.halfLife)}`}`, {
      ...{ type: "lines", x: "round", y: "selectivity, with 95% intervals", series, level: 0, events: own.events },
      notes: halfLifeNotes(series),
    });
  }
}
