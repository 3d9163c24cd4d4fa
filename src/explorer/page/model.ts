import type { Answer, Commands, Control, Curve, Description, Edits, Outcome, Reading } from "../messages.js";
import { readingOf } from "./readings.js";
import { START, type State } from "./state.js";

/** The reader's choices, and what the threads have answered. Old results stay until new ones replace them. */
export class Model {
  state: State = START;
  description: Description | undefined;
  /** The controls as each setting was run. Moving one can move others, as a level of paired values does. */
  private readonly controlsAt = new WeakMap<Edits, readonly Control[]>();
  current: Outcome | undefined;
  /** The controls as they stood for `current`. */
  answered: Edits = [];
  /** The commands that give `current`. Those of `description` may be for a later setting, which has no estimate yet. */
  commands: Commands | undefined;
  /** The first estimate of the present question, whose interval is the widest. */
  first: Outcome | undefined;
  /** Whether `current`, or the curve, belongs to an earlier question. */
  isStale = true;
  isCurveStale = true;
  isFinished = false;
  fault: string | undefined;
  /** The control that was moved last. */
  touched: string | undefined;
  pins: (Outcome | string | undefined)[] = [];
  curve: Curve | undefined;
  points: Outcome[] = [];
  curveFault: string | undefined;

  /** Takes a state for which a new question is asked. */
  ask(state: State): void {
    const before = this.state.pins;
    this.pins = state.pins.map((pin) => this.pins[before.indexOf(pin)]);
    this.state = state;
    [this.isStale, this.isCurveStale, this.isFinished] = [true, true, false];
    [this.first, this.fault, this.curveFault] = [undefined, undefined, undefined];
  }

  hear(answer: Answer): void {
    if (answer.type === "described") {
      this.description = answer.description;
      this.controlsAt.set(this.state.edits, answer.description.controls);
    } else if (answer.type === "pinned") this.controlsAt.set(this.state.pins[answer.index], answer.controls);
    else if (answer.type === "finished") this.isFinished = true;
    else if (answer.type === "curve") [this.curve, this.points, this.isCurveStale] = [answer.curve, [], false];
    else if (answer.part === "pin") this.pins[answer.index] = answer.type === "fault" ? answer.message : answer.outcome;
    else if (answer.type === "fault") this[answer.part === "curve" ? "curveFault" : "fault"] = answer.message;
    else if (answer.part === "curve") this.points[answer.index] = answer.outcome;
    else {
      [this.current, this.answered, this.isStale] = [answer.outcome, this.state.edits, false];
      this.commands = this.description?.commands;
      this.first ??= answer.outcome;
    }
  }

  /** A link may name a path that is no control. It gets a field of its own, so that it can be reset. */
  control(id: string): Control {
    const known = this.description?.controls.find((own) => own.id === id);
    return known ?? { id, title: id, description: "", kind: "text", text: "" };
  }

  /** The control that the fault names, or else the one that was moved last. */
  faultyControl(): string | undefined {
    const { fault, touched, state } = this;
    if (fault === undefined) return undefined;
    const ids = state.edits.map(([id]) => id);
    const named = ids.findLast((id) => [":", "."].some((end) => fault.startsWith(`option set ${id}${end}`)));
    return named ?? ids.find((id) => id === touched) ?? ids.at(-1);
  }

  /** The reading that the page leads with. */
  get shown(): Reading | undefined {
    const { current, state } = this;
    return readingOf(current, state.show) ?? readingOf(current, current?.usual) ?? current?.readings[0];
  }

  /** A setting in words: its value of each control that has been moved, in it or in one that it is compared with. */
  wordsOf(edits: Edits): string {
    const own = new Map(edits);
    const ids = new Set([this.answered, ...this.state.pins].flat().map(([id]) => id));
    const controls = this.controlsAt.get(edits);
    // Until the engine has read the setting, only its own changes are known.
    const known = [...ids].filter((id) => controls || own.has(id));
    const each = known.map((id) => {
      const text = own.get(id) ?? (controls?.find((control) => control.id === id)?.text || "not set");
      const { title, options } = this.control(id);
      return `${title}: ${options?.find((own) => own.text === text)?.label ?? text}`;
    });
    return each.join("; ") || "as the scenario starts";
  }
}
