import type { Control } from "../messages.js";
import { ControlRow, type OnEdit } from "./control-row.js";
import { button, html, labelled, say } from "./dom.js";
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

/** The featured controls, those that have been moved, and those that a search finds. */
export class ControlPanel {
  readonly element: HTMLElement;
  private readonly rows = new Map<string, ControlRow>();
  private readonly standing = html("div");
  private readonly found = html("div");
  private readonly count = html("p", { class: "quiet", "aria-live": "polite" });
  private readonly search = html("input", { type: "search", placeholder: "such as overconfidence, gate or cost" });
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
      this.standing,
      labelled("Find another control", this.search),
      this.count,
      this.found,
    );
  }

  update(model: Model): void {
    const { description, state, fault } = model;
    if (!description) return;
    const { controls, featured } = description;
    const [edits, idle] = [new Map(state.edits), new Map(description.idle)];
    const always = [...featured, ...PRECISION];
    const matches = matching(controls, this.search.value).filter(({ id }) => !always.includes(id));
    const found = matches.slice(0, MOST_FOUND).map(({ id }) => id);
    const faulty = model.faultyControl();
    const focused = document.activeElement?.closest<HTMLElement>(".control")?.dataset.control;
    const moved = [...edits.keys(), ...(focused ? [focused] : [])].filter((id) => !found.includes(id));
    const rowOf = (id: string): Element => {
      const control = model.control(id);
      const known = this.rows.get(id);
      const row = known && (known.fits(control) || id === focused) ? known : new ControlRow(control, this.onEdit);
      this.rows.set(id, row);
      row.update(control, edits.get(id), id === faulty ? fault : undefined, edits.has(id) ? idle.get(id) : undefined);
      return row.element;
    };
    const others = moved.filter((id) => !always.includes(id));
    arrange(this.standing, [...new Set([...featured, ...others, ...PRECISION])].map(rowOf));
    arrange(this.found, found.map(rowOf));
    this.resetAll.hidden = edits.size === 0;
    const more = matches.length > found.length ? `The first ${found.length} of ${matches.length} are shown.` : "";
    const none = matches.length === 0 ? "No other control matches." : more;
    say(this.count, this.search.value.trim() === "" ? `The scenario has ${controls.length} in all.` : none);
  }
}
