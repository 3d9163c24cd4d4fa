import type { Control } from "../messages.js";
import { ControlRow, type OnEdit } from "./control-row.js";
import { button, html, say } from "./dom.js";
import type { Model } from "./model.js";

const MOST_FOUND = 12;
const PRECISION = ["replicates", "seed"];

/** Changes only what differs, since an element that is moved loses the keyboard's focus. */
function arrange(parent: Element, children: readonly Element[]): void {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, k) => {
    if (parent.children[k] !== child) parent.insertBefore(child, parent.children[k] ?? null);
  });
}

function matching(controls: readonly Control[], query: string): Control[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const isIn = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const rank = ({ id, title, text }: Control): number => 2 * +isIn(`${title} ${id}`) + +(text !== "");
  return controls
    .filter(({ id, title, description }) => words.length > 0 && isIn(`${title} ${id} ${description}`))
    .sort((a, b) => rank(b) - rank(a));
}

/** The featured controls, and those that have been moved; or else those that a search finds. */
export class ControlPanel {
  readonly element: HTMLElement;
  private readonly rows = new Map<string, ControlRow>();
  private readonly list = html("div");
  private readonly count = html("p", { class: "quiet", "aria-live": "polite" });
  private readonly search = html("input", { type: "search", "aria-label": "Find a control" });
  private readonly resetAll: HTMLButtonElement;

  constructor(
    private readonly onEdit: OnEdit,
    onResetAll: () => void,
    onSearch: () => void,
  ) {
    this.search.addEventListener("input", onSearch);
    this.resetAll = button("reset all", onResetAll, { class: "link" });
    this.element = html(
      "section",
      { class: "controls", "aria-label": "Controls" },
      html("div", { class: "heading" }, html("h2", {}, "Controls"), this.resetAll),
      this.search,
      this.count,
      this.list,
    );
  }

  update(model: Model): void {
    const { description, state, fault } = model;
    if (!description) return;
    const { controls, featured } = description;
    const [edits, idle] = [new Map(state.edits), new Map(description.idle)];
    const matches = matching(controls, this.search.value);
    const isSearching = this.search.value.trim() !== "";
    const faulty = model.faultyControl();
    const focused = document.activeElement?.closest<HTMLElement>(".control")?.dataset.control;
    // A control that is in use, or at fault, stays in view.
    const kept = [focused, faulty].filter((id) => id !== undefined);
    const moved = [...edits.keys(), ...kept].filter((id) => !PRECISION.includes(id));
    const ids = isSearching
      ? [...matches.slice(0, MOST_FOUND).map(({ id }) => id), ...kept]
      : [...featured, ...moved, ...PRECISION];
    const rowOf = (id: string): Element => {
      const control = model.control(id);
      const known = this.rows.get(id);
      const row = known && (known.fits(control) || id === focused) ? known : new ControlRow(control, this.onEdit);
      this.rows.set(id, row);
      row.update(control, edits.get(id), id === faulty ? fault : undefined, edits.has(id) ? idle.get(id) : undefined);
      return row.element;
    };
    arrange(this.list, [...new Set(ids)].map(rowOf));
    this.resetAll.hidden = edits.size === 0;
    this.search.placeholder = `Search all ${controls.length} controls`;
    const more = matches.length > MOST_FOUND ? `The first ${MOST_FOUND} of ${matches.length} are shown.` : "";
    say(this.count, isSearching && matches.length === 0 ? "No control matches." : more);
  }
}
