import type { Embedded } from "../../commands/explore/html.js";
import type { Dots } from "../../report/charts.js";
import { digitsOf, entryText, fixed, grouped, interval } from "../../report/format.js";
import { capitalised } from "../../report/labels.js";
import { HALF_LIFE, type Outcome, type Reading } from "../messages.js";
import { CommandBox } from "./command-box.js";
import { button, fill, html, labelled, offer, save, say } from "./dom.js";
import { FigureBox } from "./figure-box.js";
import type { Model } from "./model.js";
import { dotsRow, NO_VALUE, readingOf, readingWords } from "./readings.js";
import { MOST_PINS, type State } from "./state.js";

/** The leading estimate, beside the pinned ones, and a table of all the others. */
export class Estimate {
  private readonly name = html("div", { class: "name" });
  private readonly value = html("strong");
  private readonly bounds = html("span");
  private readonly progress = html("progress", { "aria-label": "Progress of the estimate" });
  private readonly status = html("span", { id: "status" }, "Starting the engine…");
  /** It stays in view on a phone, while the controls scroll under it. */
  readonly headline = html(
    "section",
    { class: "headline", "aria-label": "Estimate" },
    this.name,
    html("div", { class: "number" }, this.value, " ", this.bounds),
    html("div", { class: "status quiet" }, this.progress, this.status),
  );
  readonly element: HTMLElement;
  /** What a screen reader is told, once the estimate is final. */
  private readonly announced = html("p", { class: "unseen", role: "status" });
  private readonly notes = html("p", { class: "quiet" });
  private readonly choice = html("select", { id: "show" });
  private readonly figure = new FigureBox("estimate.svg");
  private readonly pin: HTMLButtonElement;
  private readonly pins = html("ul", { class: "pins" });
  private readonly table = html("tbody");
  private readonly command = new CommandBox("current");
  private listed: unknown;
  private pinned = "";

  constructor(
    private readonly model: Model,
    { file, shipped }: Embedded,
    private readonly change: (changes: Partial<State>) => void,
  ) {
    this.choice.addEventListener("change", () => change({ show: this.choice.value }));
    this.pin = button("Pin to compare", () => change({ pins: [...model.state.pins, model.state.edits] }));
    const stem = file.replace(/\.\w+$/, "").replaceAll("/", "-");
    const saveYaml = (name: string, part: "saved" | "written") => (): void =>
      model.description && save(name, "application/yaml", model.description[part]);
    const source = button(file, saveYaml(file, "written"), { class: "link" });
    if (!shipped) this.command.element.append(html("p", { class: "quiet" }, "Run it beside the file ", source, "."));
    const saveScenario = button("Save scenario", saveYaml(`${stem}-explored.yaml`, "saved"));
    const header = html("tr", {}, html("th", {}, "Measure"), html("th", {}, "Estimate (95% interval)"));
    this.element = html(
      "section",
      { class: "card estimate", "aria-label": "Comparison" },
      html("div", { class: "tools" }, labelled("Show", this.choice), this.pin),
      this.notes,
      this.figure.element,
      this.pins,
      html("div", { class: "tools" }, saveScenario, this.figure.saveButton),
      html(
        "details",
        {},
        html("summary", {}, "All measures"),
        html("table", {}, html("thead", {}, header), this.table),
      ),
      this.command.element,
      this.announced,
    );
  }

  update(): void {
    const { current, shown, fault, isStale, state, description, commands } = this.model;
    this.showStatus();
    for (const part of [this.headline, this.figure.element, this.table]) part.classList.toggle("stale", isStale);
    this.element.hidden = !current;
    const isPinned = state.pins.some((pin) => JSON.stringify(pin) === JSON.stringify(state.edits));
    this.pin.disabled = fault !== undefined || isPinned || state.pins.length >= MOST_PINS;
    this.listPins();
    if (!current || !shown || !description) return;
    const { readings } = current;
    say(this.name, capitalised(shown.title));
    say(this.value, shown.estimate === null ? readingWords(shown) : fixed(shown.estimate, digitsOf(shown)));
    say(this.bounds, boundsOf(shown));
    if (!isStale && current.done === current.total) say(this.announced, `${shown.title}: ${readingWords(shown)}`);
    const error = current.forecast ? "the pilot's sampling error and the simulation's" : "the simulation's own error";
    const notes = [
      shown.description && `${shown.description.replaceAll("`", "")}.`,
      `The interval allows for ${error}.`,
    ];
    say(this.notes, [...notes, ...description.warnings].filter(Boolean).join(" "));
    offer(
      this.choice,
      readings.map(({ id, title }) => [id, capitalised(title)]),
      shown.id,
    );
    this.figure.show(`Simulated ${shown.title}`, this.chartOf(shown));
    this.command.show(commands?.[shown.id === HALF_LIFE ? "halfLife" : "run"]);
    if (this.listed !== readings) fill(this.table, ...readings.map(rowOf));
    this.listed = readings;
  }

  private showStatus(): void {
    const { current, fault, isStale } = this.model;
    const { done = 0, total = 1, unit = "replicate" } = (!isStale && current) || {};
    const all = `${grouped(total, 0)} ${unit}${total === 1 ? "" : "s"}`;
    const running = done === total ? `Final, from ${all}` : `${grouped(done, 0)} of ${all} so far`;
    const kept = current ? ` This is the last good result${unfinished(current)}.` : "";
    const refused = this.model.faultyControl() ? `A value was refused.${kept}` : `${fault}.${kept}`;
    const waiting = current ? "Simulating. This is the earlier result." : "Simulating…";
    say(this.status, fault !== undefined ? refused : isStale ? waiting : running);
    this.status.classList.toggle("fault", fault !== undefined);
    this.progress.value = done / total;
    this.progress.hidden = fault !== undefined;
  }

  private chartOf(shown: Reading): Dots {
    const { model } = this;
    const first = readingOf(model.first, shown.id);
    const pinned = model.state.pins.map((pin, k) =>
      dotsRow(
        `Pin ${k + 1}, ${model.wordsOf(pin)}`,
        model.pins[k] ? (readingOf(model.pins[k], shown.id) ?? NO_VALUE) : undefined,
      ),
    );
    return {
      type: "dots",
      x: `${shown.title}, with 95% intervals`,
      // The axis keeps the first interval in view, so that the later ones are seen to narrow.
      holds: [first?.lower, first?.upper].filter((bound) => typeof bound === "number"),
      rows: [dotsRow(`Now, ${model.wordsOf(model.answered)}`, shown), ...pinned],
    };
  }

  private listPins(): void {
    const { model, change } = this;
    const { pins } = model.state;
    const texts = pins.map((_, k) => {
      const [outcome, reading] = [model.pins[k], readingOf(model.pins[k], model.shown?.id)];
      if (typeof outcome !== "object") return outcome ?? "waiting";
      return reading ? `${readingWords(reading)}${unfinished(outcome)}` : "not measured";
    });
    const key = JSON.stringify([pins, texts]);
    if (key === this.pinned) return;
    this.pinned = key;
    const items = pins.map((edits, k) => {
      const action = (words: string, changes: Partial<State>): HTMLElement =>
        button(words, () => change(changes), { class: "link", "aria-label": `${words} pin ${k + 1}` });
      const actions = [action("restore", { edits }), action("remove", { pins: pins.toSpliced(k, 1) })];
      return html("li", {}, html("span", {}, `Pin ${k + 1}: ${texts[k]}`), ...actions);
    });
    fill(this.pins, ...items);
  }
}

/** Work that was cancelled leaves an estimate which its command, being run to the end, would not give. */
function unfinished({ done, total, unit }: Outcome): string {
  return done < total ? `, from only ${grouped(done, 0)} of its ${grouped(total, 0)} ${unit}s` : "";
}

function boundsOf(reading: Reading): string {
  const { estimate, lower, upper, reason } = reading;
  if (estimate === null || (lower === null && upper === null)) return reason ?? "no interval";
  return `95% interval ${entryText(interval(lower, upper, digitsOf(reading)))}`;
}

/** The attributes hold every digit. */
function rowOf(reading: Reading): HTMLElement {
  const { id, title, description, estimate, lower, upper } = reading;
  const exact = { "data-reading": id, "data-value": JSON.stringify([estimate, lower, upper]) };
  return html(
    "tr",
    exact,
    html("td", { title: description }, capitalised(title)),
    html("td", {}, readingWords(reading)),
  );
}
