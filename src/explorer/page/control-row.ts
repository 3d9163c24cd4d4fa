import { capitalised } from "../../report/labels.js";
import type { Control } from "../messages.js";
import { button, html, offer, say } from "./dom.js";

/** Without `text`, the control is reset. `typed` is set while more keys may follow. */
export type OnEdit = (id: string, text?: string, typed?: boolean) => void;

let made = 0;

/** One control, with its label, its meaning and whatever is wrong with its value. */
export class ControlRow {
  readonly element: HTMLElement;
  private readonly field: HTMLInputElement | HTMLSelectElement;
  private readonly slider: HTMLInputElement | undefined;
  private readonly label: HTMLElement;
  private readonly reset: HTMLElement;
  private readonly message: HTMLElement;
  private shown = "";

  constructor(
    private control: Control,
    onEdit: OnEdit,
  ) {
    const { id, kind, title, description, slider, options = [] } = control;
    const own = `control-${made++}`;
    const shared = { id: own, name: id, "aria-describedby": `${own}-message ${own}-meaning` };
    const type = { switch: "checkbox", number: "number", text: "text", select: "" }[kind];
    const field =
      kind === "select"
        ? html("select", shared)
        : html("input", { ...shared, type, step: slider?.step, placeholder: "not set", spellcheck: "false" });
    this.field = field;
    field.addEventListener("input", () => {
      if (field instanceof HTMLSelectElement) onEdit(id, field.value || undefined);
      else if (kind === "switch") onEdit(id, options[+field.checked].text);
      else if (field.value.trim() !== "") onEdit(id, field.value, true);
    });
    field.addEventListener("change", () => {
      if (field.value.trim() !== "") return;
      this.shown = "";
      onEdit(id);
    });
    this.slider = slider && html("input", { type: "range", ...slider, "aria-label": `${title}, slider` });
    this.slider?.addEventListener("input", () => onEdit(id, this.slider?.value));
    this.label = html("label", { for: own });
    const undo = (): void => {
      onEdit(id);
      field.focus();
    };
    this.reset = button("reset", undo, { class: "link", "aria-label": `Reset the ${title}` });
    this.message = html("p", { id: `${own}-message`, class: "message", "aria-live": "polite" });
    // A meaning names other keys between backticks.
    const meaning = description.split("`").map((part, k) => (k % 2 ? html("code", {}, part) : part));
    const isBeside = kind === "switch" || kind === "number";
    this.element = html(
      "div",
      { class: "control", "data-control": id },
      html("div", { class: "heading" }, this.label, this.reset, isBeside && field),
      isBeside ? this.slider : field,
      this.message,
      html("p", { id: `${own}-meaning`, class: "quiet" }, ...meaning),
    );
  }

  /** Whether it can go on standing for this control. */
  fits({ kind }: Control): boolean {
    return kind === this.control.kind;
  }

  update(control: Control, edit: string | undefined, fault: string | undefined, idle: string | undefined): void {
    const { field, slider } = this;
    const { options = [] } = control;
    const text = edit ?? control.text;
    this.control = control;
    say(this.label, capitalised(control.title));
    if (field instanceof HTMLSelectElement) {
      const listed = options.map((option) => [option.text, option.label] as const);
      offer(field, listed.some(([own]) => own === text) ? listed : [[text, text || "not set"], ...listed], text);
    } else if (control.kind === "switch") field.checked = text !== options[0].text;
    // A field that is being typed in may be empty or hold half a number, so only a new value is written to it.
    else if (text !== this.shown && text !== field.value) field.value = text;
    this.shown = text;
    if (slider && text !== "") {
      // A value beyond the slider's end extends it, once the engine has accepted it.
      if (!fault && control.text === text) slider.max = `${Math.max(Number(slider.max), Number(text))}`;
      slider.value = text;
    }
    this.reset.hidden = edit === undefined;
    field.setAttribute("aria-invalid", `${fault !== undefined}`);
    this.message.classList.toggle("fault", fault !== undefined);
    say(this.message, (fault ?? idle ?? "").replace(/^option set /, ""));
  }
}
