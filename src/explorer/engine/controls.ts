import type { Registry } from "../../kernel/registry.js";
import { capitalised, type Labels } from "../../report/labels.js";
import { positionWord } from "../../scenario/entries.js";
import { isNamingPath, NAMES } from "../../scenario/key-terms.js";
import { isTree, stepsOf, type Tree, valueAt } from "../../scenario/override.js";
import { type JsonSchema, propertiesOf, writtenSchema } from "../../scenario/written-schema.js";
import type { Control, Edits } from "../messages.js";
import type { OwnAxis } from "./own-sweep.js";
import { FIXED, textOf } from "./settings.js";

type Field = Omit<Control, "title" | "description">;
type Words = Pick<Control, "title" | "description">;

const switchOf = (id: string, [off, on]: readonly string[], isOn: boolean): Field => ({
  ...{ id, kind: "switch", text: isOn ? on : off },
  options: [
    { text: off, label: "off" },
    { text: on, label: "on" },
  ],
});

/** A control for every key of the schema that `run` reads, with the value that it has in a scenario. */
export class Controls {
  private readonly schema: JsonSchema;
  /** Finding the labels of all keys takes longer than checking a scenario, and they depend only on its agents' names. */
  private words = { agents: "", byId: new Map<string, Words>() };

  constructor(
    registry: Registry,
    private readonly axes: readonly OwnAxis[],
  ) {
    this.schema = writtenSchema(registry);
  }

  of(scenario: Tree & { agents: { name: string }[] }, edits: Edits, labels: Labels): Control[] {
    const agents = JSON.stringify(scenario.agents.map(({ name }) => name));
    if (this.words.agents !== agents) this.words = { agents, byId: new Map() };
    const fields = Object.entries(propertiesOf(this.schema))
      .filter(([key]) => !FIXED.includes(key))
      .flatMap(([key, node]) => [...fieldsUnder(node, key, scenario[key], true)]);
    const own = this.axes.map((axis) => axisField(axis, fields, scenario, edits));
    // An axis may name an agent that the other controls give by its position.
    const taken = own.flatMap(({ id }, k) => (this.axes[k].isChoice ? [] : [id, positional(scenario, id)]));
    return [...own, ...fields.filter(({ id }) => !taken.includes(id))].map((field, k) => ({
      ...field,
      ...this.wordsOf(field.id, this.axes[k], labels),
    }));
  }

  private wordsOf(id: string, axis: OwnAxis | undefined, labels: Labels): Words {
    const known = this.words.byId.get(id);
    if (known) return known;
    const paths = axis?.paths.filter((path) => !isNamingPath(path)) ?? [id];
    // A name that the sweep gives to the values of one path stands under that path's label.
    const path = axis && axis.named !== `${NAMES}.${paths[0]}` ? axis.named : paths[0];
    const { title, description: meaning } = labels.keyTerm(path);
    const description =
      paths.length === 1 && paths[0] === path
        ? meaning
        : `Sets together: ${paths.map((own) => labels.key(own)).join(", ")}`;
    const words = { title, description: capitalised(description) };
    this.words.byId.set(id, words);
    return words;
  }
}

export function positional(scenario: Tree, path: string): string {
  try {
    return stepsOf(scenario, path).join(".");
  } catch {
    // Another control has removed the entry.
    return path;
  }
}

function axisField(axis: OwnAxis, fields: readonly Field[], scenario: Tree, edits: Edits): Field {
  const { id, levels, start, labels } = axis;
  const moved = new Map(edits).get(id);
  if (axis.isChoice) {
    const options = labels.map((label, at) => ({ text: `${at}`, label }));
    return { id, kind: "select", text: moved ?? `${start}`, options };
  }
  const path = positional(scenario, id);
  const text = moved ?? textOf(levels[start][id]);
  const known = fields.find((own) => own.id === path);
  // A shorthand, such as a topology's name, has no control of its own.
  const options = levels.map((level, at) => ({ text: textOf(level[id]), label: labels[at] }));
  const field: Field = known ? { ...known, id, text } : { id, kind: "select", text, options };
  if (!field.slider) return field;
  const values = levels.map((level) => level[id]).filter((value) => typeof value === "number");
  const { min, max, step } = field.slider;
  return { ...field, slider: { min: Math.min(min, ...values), max: Math.max(max, ...values), step } };
}

/** Of a key's several forms, that of its value. */
function formOf(node: JsonSchema, value: unknown): JsonSchema {
  if (!node.anyOf) return node;
  const forms = node.anyOf.map((form) => formOf(form, value));
  const type = Array.isArray(value) ? "array" : typeof value;
  const fits = (form: JsonSchema): boolean =>
    (form.type === "integer" ? "number" : form.type) === type &&
    (!isTree(value) || !form.properties || Object.keys(value).every((key) => key in propertiesOf(form)));
  const form = forms.find(fits) ?? (value === undefined && forms.find(({ properties }) => properties)) ?? forms[0];
  return { default: node.default, ...(form || forms[0]) };
}

function* fieldsUnder(given: JsonSchema, id: string, value: unknown, optional: boolean): Generator<Field> {
  const node = formOf(given, value);
  const shown = value ?? node.default;
  const { items, additionalProperties: entry } = node;
  if (node.properties) {
    if (optional && node.default === undefined) yield switchOf(id, ["null", "{}"], value !== undefined);
    for (const [key, child] of Object.entries(propertiesOf(node))) {
      yield* fieldsUnder(child, `${id}.${key}`, valueAt(value, [key]), !node.required?.includes(key));
    }
  } else if (Array.isArray(value) && isTree(items) && items.properties) {
    const names = value.map((own) => valueAt(own, ["name"]));
    for (const [k, own] of value.entries()) yield* fieldsUnder(items, `${id}.${positionWord(k, names)}`, own, false);
  } else if (node.enum) {
    const options = node.enum.map((own) => ({ text: textOf(own), label: `${own}` }));
    yield { id, kind: "select", text: textOf(shown), options };
  } else if (node.type === "boolean") {
    yield switchOf(id, ["false", "true"], shown === true);
  } else if (node.type === "number" || node.type === "integer") {
    const slider = id === "seed" ? undefined : sliderOf(node, typeof shown === "number" ? shown : 0);
    yield { id, kind: "number", text: textOf(shown), slider };
  } else {
    yield { id, kind: "text", text: textOf(shown) };
    if (!isTree(value) || typeof entry !== "object") return;
    // A dotted path cannot reach a key that has a dot in it.
    for (const [key, own] of Object.entries(value))
      if (!key.includes(".")) yield* fieldsUnder(entry, `${id}.${key}`, own, false);
  }
}

/** The schema's own range if that is narrow, or else a few times the value. The field beside it takes any value. */
function sliderOf(node: JsonSchema, value: number): NonNullable<Control["slider"]> {
  const bound = (own: unknown, otherwise: number): number => (typeof own === "number" ? own : otherwise);
  const least = bound(node.minimum, bound(node.exclusiveMinimum, -Infinity));
  const most = bound(node.maximum, bound(node.exclusiveMaximum, Infinity));
  const isWhole = node.type === "integer";
  const wide = isWhole ? Math.max(10, 3 * value) : Math.max(least < 0 ? 3 : 1, 3 * Math.abs(value));
  const reach = Number(wide.toPrecision(wide < 10 ? 1 : 2));
  const [low, high] = [Math.max(least, -reach), Math.min(most, least > reach / 2 ? least + reach : reach)];
  const step = isWhole ? 1 : Number(`1e${Math.floor(Math.log10((high - low) / 30))}`);
  const inside = (end: number, open: unknown, by: number): number =>
    end === open ? Number((end + by).toPrecision(12)) : end;
  return { min: inside(low, node.exclusiveMinimum, step), max: inside(high, node.exclusiveMaximum, -step), step };
}
