import { capitalised } from "../../report/labels.js";
import type { Place, Settled, Trace } from "../messages.js";
import { CommandBox } from "./command-box.js";
import { button, fill, html, labelled, say } from "./dom.js";
import { graphOf } from "./task-graph.js";
import { eventWords, optionWords, type Step, stepsOf, verdictOf } from "./task-steps.js";

const PLACES = ["replicate", "round", "task"] as const;
/** Why a claim was stopped, by the names that `replay` gives. */
const RULES: Record<string, string> = {
  threshold: "low score",
  capacity: "no room",
  late: "too late",
  offAgenda: "off the agenda",
  budget: "no budget",
};

/** One task, a step at a time. */
export class TaskPanel {
  readonly element: HTMLElement;
  private readonly fields = PLACES.map((name) => html("input", { type: "number", min: 0, name: `place-${name}` }));
  private readonly message = html("p", { class: "message fault", "aria-live": "polite" });
  private readonly slider = html("input", { type: "range", min: 0, value: 0, "aria-label": "Step of the task" });
  private readonly title = html("h3", { "aria-live": "polite" });
  private readonly graph = html("div");
  private readonly story = html("ul", { class: "story", tabindex: 0, "aria-label": "What happens in this step" });
  private readonly claims = html("table", { class: "claims" });
  private readonly command = new CommandBox("replay", "The command that lists this task's events");
  private readonly body: HTMLElement;
  private shown: { trace: Trace; steps: Step[] } | undefined;

  constructor(onPlace: (place: Place) => void) {
    for (const field of this.fields) {
      field.addEventListener("change", () => {
        const [replicate, round, task] = this.fields.map(({ value }) => Number(value));
        onPlace({ replicate, round, task });
      });
    }
    const move = (by: number) => (): void => {
      this.slider.valueAsNumber += by;
      this.draw();
    };
    this.slider.addEventListener("input", move(0));
    const key = "A circle holds an agent's answer: blue if right, pale orange if wrong. An arrow is a message: ";
    this.body = html(
      "div",
      { hidden: true },
      html("div", { class: "tools stepper" }, button("Back", move(-1)), this.slider, button("Next", move(1))),
      html("div", { class: "scene" }, this.graph, html("div", {}, this.title, this.story)),
      html("p", { class: "quiet" }, key, "thick if it carries claims, dashed if it was lost or late."),
      this.claims,
      this.command.element,
    );
    this.element = html(
      "section",
      { class: "card", id: "task", hidden: true },
      html("h2", {}, "Step through one task"),
      html("div", { class: "tools" }, ...PLACES.map((name, k) => labelled(capitalised(name), this.fields[k]))),
      this.message,
      this.body,
    );
  }

  /** Marks what is shown as old, until `show` is called. */
  expect(place: Place): void {
    for (const [k, name] of PLACES.entries()) this.fields[k].value = `${place[name]}`;
    this.body.classList.add("stale");
    say(this.message, "");
  }

  show(settled: Settled<Trace>): void {
    this.element.hidden = false;
    say(this.message, "fault" in settled ? settled.fault.replace(/^option set /, "") : "");
    if ("fault" in settled) return;
    const trace = settled.result;
    this.shown = { trace, steps: stepsOf(trace) };
    this.slider.max = `${this.shown.steps.length - 1}`;
    this.body.hidden = false;
    this.body.classList.remove("stale");
    this.command.show(trace.command);
    this.draw();
  }

  private draw(): void {
    if (!this.shown) return;
    const { trace, steps: all } = this.shown;
    const steps = all.slice(0, this.slider.valueAsNumber + 1);
    say(this.title, `Step ${steps.length} of ${all.length}: ${steps[steps.length - 1].title}`);
    fill(this.graph, graphOf(trace, steps));
    fill(this.story, ...storyOf(trace, steps).map((line) => html("li", {}, line)));
    const header = ["Claim", ...trace.gates.map(capitalised)].map((name) => html("th", {}, name));
    const rows = trace.claims.map((claim) => {
      const kind = `${claim.sound ? "true" : "false"}${claim.voiced ? "" : ", not voiced"}`;
      const cells = trace.gates.map((gate) => {
        const verdict = verdictOf(claim, gate, steps);
        const words = verdict === "stopped" ? `✗ ${RULES[`${claim.rule}`] ?? claim.rule}` : verdict && "✓ passed";
        return html("td", { class: verdict }, words);
      });
      const words = `${claim.claim}. ${claim.agent} ${claim.kind} option ${claim.option} (${kind})`;
      return html("tr", {}, html("td", {}, words), ...cells);
    });
    this.claims.hidden = rows.length === 0;
    fill(this.claims, html("thead", {}, html("tr", {}, ...header)), html("tbody", {}, ...rows));
  }
}

function storyOf({ task: [{ truth }], claims }: Trace, steps: readonly Step[]): string[] {
  const { gate, events } = steps[steps.length - 1];
  if (gate) {
    return [true, false].map((sound) => {
      const own = claims
        .filter((claim) => claim.sound === sound)
        .flatMap((claim) => verdictOf(claim, gate, steps) ?? []);
      const passed = own.filter((verdict) => verdict === "passed").length;
      return `${sound ? "True" : "False"} claims: ${passed} of ${own.length} pass.`;
    });
  }
  const right = `The right answer is ${optionWords(truth)}.`;
  const [{ kind, stance }] = events;
  if (kind === "decision")
    return [`The group gives ${optionWords(stance)}.`, right, ...events.slice(1).map(eventWords)];
  if (kind !== "stance") return events.map((event) => eventWords(event));
  const earlier = steps.slice(0, -1).flatMap((step) => step.events.filter((event) => event.kind === "stance"));
  const before = new Map(earlier.map((event) => [event.agent, event.stance]));
  const changes = events
    .filter(({ agent, stance: now }) => before.has(agent) && before.get(agent) !== now)
    .map(({ agent, stance: now }) => `${agent} moves to ${optionWords(now)}.`);
  const holders = events.filter((event) => event.stance === truth).length;
  return [right, `Agents who give it: ${holders} of ${events.length}.`, ...changes];
}
