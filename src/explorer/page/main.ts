// The page's script. It keeps the state, asks the threads, and draws their answers.
import type { Held } from "../../commands/explore/html.js";
import { ControlPanel } from "./control-panel.js";
import { CurvePanel } from "./curve-panel.js";
import { html, say } from "./dom.js";
import { Estimate } from "./estimate.js";
import { Model } from "./model.js";
import { RoundsPanel } from "./rounds-panel.js";
import { edited, fragmentOf, START, type State, stateIn } from "./state.js";
import { TaskPanel } from "./task-panel.js";
import { Threads } from "./threads.js";

/** Milliseconds to wait for the next key, or the next move of a slider. */
const [TYPING, SLIDING] = [300, 40];

const { scenario, engine, licences }: Held = JSON.parse(document.getElementById("held")?.textContent ?? "");
const model = new Model();
const estimate = new Estimate(model, scenario, change);
const rounds = new RoundsPanel(model);
const curve = new CurvePanel(model, change);
const task = new TaskPanel((place) => change({ place }));
const controls = new ControlPanel(edit, () => change({ edits: [] }), redraw);
const notice = html("p", { class: "message fault", role: "alert" });
/** Set while a question waits to be asked. Answers to the one before are then of no use. */
let waiting: ReturnType<typeof setTimeout> | undefined;
let isTraced = false;
let isDrawn = true;

const threads = new Threads(engine, scenario, {
  onAnswer(answer): void {
    if (waiting !== undefined) return;
    model.hear(answer);
    // The task is traced once the controls have been accepted, and the first estimate is in.
    if (!isTraced && !model.isStale) trace();
    redraw();
  },
  onTrace: (settled) => task.show(settled),
});

function trace(): void {
  isTraced = true;
  threads.trace(model.state.edits, model.state.place);
}

function edit(id: string, text?: string, typed = false): void {
  model.touched = id;
  change({ edits: edited(model.state.edits, id, text) }, typed ? TYPING : SLIDING);
}

function change(changes: Partial<State>, pause = 0): void {
  const state = { ...model.state, ...changes };
  const remember = (): void => history.replaceState(null, "", fragmentOf(model.state));
  if (changes.edits || changes.place) {
    isTraced = false;
    task.expect(state.place);
  }
  if (Object.keys(changes).every((key) => key === "show" || key === "place")) {
    model.state = state;
    if (!isTraced && !model.isStale) trace();
    remember();
  } else {
    model.ask(state);
    clearTimeout(waiting);
    waiting = setTimeout(() => {
      waiting = undefined;
      threads.ask(model.state, model.description === undefined);
      remember();
    }, pause);
  }
  redraw();
}

function redraw(): void {
  if (!model.isFinished) document.body.dataset.state = "running";
  if (!isDrawn) return;
  isDrawn = false;
  requestAnimationFrame(() => {
    isDrawn = true;
    controls.update(model);
    for (const panel of [estimate, rounds, curve]) panel.update();
    document.body.dataset.state = model.isFinished ? "finished" : "running";
  });
}

function follow(): void {
  const state = stateIn(location.hash);
  say(notice, state ? "" : "The link is too long, so the page starts from its scenario.");
  change({ show: undefined, curve: undefined, ...(state ?? START) });
}

const about = `Made by dissensus ${scenario.version}. Everything is simulated in this browser, and nothing is sent anywhere. The page's address holds your changes.`;
const licenceText = html("pre");
licenceText.textContent = licences;
document.body.append(
  html("header", {}, html("h1", {}, scenario.name), html("p", {}, scenario.description.replace(/\s+/g, " ")), notice),
  html(
    "main",
    {},
    estimate.headline,
    controls.element,
    html("div", { class: "results" }, estimate.element, rounds.element, curve.element, task.element),
  ),
  html("footer", { class: "quiet" }, about, html("details", {}, html("summary", {}, "Licences"), licenceText)),
);
addEventListener("hashchange", follow);
addEventListener("resize", redraw);
follow();
