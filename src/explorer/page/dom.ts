import { legible } from "../../report/html/markup.js";

type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;
type Child = Node | string | false | undefined;

/** Text goes in as text, and never as markup. */
export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  const nodes = children.flatMap((child) => (typeof child === "string" ? legible(child) : child || []));
  parent.replaceChildren(...nodes);
  return parent;
}

function made<Made extends Element>(element: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : `${value}`);
  }
  return fill(element, ...children);
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return made(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return made(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(words: string, action: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const own = html("button", { type: "button", ...attributes }, words);
  own.addEventListener("click", action);
  return own;
}

export function labelled(words: string, field: HTMLElement): HTMLLabelElement {
  return html("label", { class: "field" }, html("span", {}, words), field);
}

/** Leaves an unchanged text alone, so that it stays selected and a screen reader does not repeat it. */
export function say(element: Element, text: string): void {
  if (element.textContent !== legible(text)) fill(element, text);
}

const offered = new WeakMap<HTMLSelectElement, string>();

/** Leaves unchanged options alone, so that an open list stays open. */
export function offer(
  select: HTMLSelectElement,
  options: readonly (readonly [string, string])[],
  chosen: string,
): void {
  const key = JSON.stringify(options);
  if (offered.get(select) !== key) fill(select, ...options.map(([value, label]) => html("option", { value }, label)));
  offered.set(select, key);
  if (select.value !== chosen) select.value = chosen;
}

export function save(file: string, type: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  html("a", { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
