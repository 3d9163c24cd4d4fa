import type { Edits, Place, Question } from "../messages.js";

/** All that the reader has chosen. It is kept in the address's fragment. */
export interface State extends Question {
  /** The id of the reading that is shown. */
  readonly show?: string;
  readonly place: Place;
}

export const MOST_PINS = 3;
const [MOST_EDITS, LONGEST_FRAGMENT] = [200, 50_000];
/** No scenario has a section of one of these names, so every other name is a control's. */
const OWN = ["show", "curve", "values", "pin", "task"];

function editsIn(parameters: URLSearchParams): Edits {
  return [...new Map([...parameters].filter(([id]) => !OWN.includes(id)))].slice(0, MOST_EDITS);
}

const parametersOf = (edits: Edits): URLSearchParams => new URLSearchParams(edits.map((edit) => [...edit]));

/** Undefined if the fragment is longer than any that the page writes. */
export function stateIn(fragment: string): State | undefined {
  if (fragment.length > LONGEST_FRAGMENT) return undefined;
  const parameters = new URLSearchParams(fragment.replace(/^#/, ""));
  const [replicate = 0, round = 0, task = 0] = (parameters.get("task") ?? "").split(".").map((at) => Number(at) || 0);
  const pins = parameters.getAll("pin").slice(0, MOST_PINS);
  return {
    edits: editsIn(parameters),
    pins: pins.map((pin) => editsIn(new URLSearchParams(pin))),
    show: parameters.get("show") ?? undefined,
    curve: parameters.get("curve") ?? undefined,
    values: parameters.get("values") ?? "",
    place: { replicate, round, task },
  };
}

export const START: State = { edits: [], pins: [], values: "", place: { replicate: 0, round: 0, task: 0 } };

export function fragmentOf({ edits, pins, show, curve, values, place }: State): string {
  const parameters = parametersOf(edits);
  if (show !== undefined) parameters.append("show", show);
  if (curve !== undefined) parameters.append("curve", curve);
  if (values !== "") parameters.append("values", values);
  for (const pin of pins) parameters.append("pin", `${parametersOf(pin)}`);
  const at = [place.replicate, place.round, place.task];
  if (at.some(Boolean)) parameters.append("task", at.join("."));
  return `#${parameters}`;
}

/** Without `text`, the control goes back to the scenario's value. Whatever was set inside its key goes too. */
export function edited(edits: Edits, id: string, text?: string): Edits {
  const own = new Map(edits.filter(([other]) => !other.startsWith(`${id}.`)));
  if (text === undefined) own.delete(id);
  else own.set(id, text);
  return [...own];
}
