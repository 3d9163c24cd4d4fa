import { deflateSync, inflateSync } from "node:zlib";
import { InputError } from "../kernel/input-error.js";
import type { Tree } from "./override.js";

/** One item of a pilot. It holds numbers alone: no id, question or answer text. */
export interface RecordedItem {
  /** What was sampled: the item, or its cluster. Units are numbered from 0, in a random order. */
  readonly unit: number;
  /** Its position in the fitted `tasks.domains`. */
  readonly domain: number;
  readonly truth: number;
  /** Those who were asked, by their positions in the fitted world. */
  readonly agents: readonly number[];
  /** The answers that stand at first and after each exchange, in the order of `agents`. */
  readonly turns: readonly (readonly number[])[];
}

/** What forecasts need of a pilot. The user's edits to the scenario do not reach it. */
export interface StoredPilot {
  /** The scenario that was fitted, before any design was laid over it. */
  readonly world: Tree;
  /** Its refits as overrides, and the number of the resample behind each. */
  readonly draws: readonly Tree[];
  readonly resamples: readonly number[];
  /** Empty if the log does not show how votes fell. */
  readonly items: readonly RecordedItem[];
}

const FORMAT = 1;
const MOST_BYTES = 5e8;

export function packPilot({ items, ...rest }: StoredPilot): string {
  // Like values compress best side by side. The items are stored in the order of their units, which hides the log's.
  const sorted = items.toSorted((a, b) => a.unit - b.unit);
  const columns = {
    steps: sorted.map(({ unit }, k) => unit - (sorted[k - 1]?.unit ?? 0)),
    domains: sorted.map(({ domain }) => domain),
    agents: sorted.map(({ agents }) => agents),
    answers: sorted.map(({ truth, turns }) => [truth, ...turns]),
  };
  return deflateSync(JSON.stringify({ format: FORMAT, ...rest, ...columns }), { level: 9 }).toString("base64");
}

/** The cells of a sweep share one pilot. */
let last: { packed: string; pilot: StoredPilot } | undefined;

export function unpackPilot(packed: string): StoredPilot {
  if (last?.packed !== packed) last = { packed, pilot: unpacked(packed) };
  return last.pilot;
}

function unpacked(packed: string): StoredPilot {
  const fault = (cause: string): InputError => new InputError(`calibration.pilot.answers: ${cause}`);
  let stored: Omit<StoredPilot, "items"> & {
    format: number;
    steps: number[];
    domains: number[];
    agents: number[][];
    answers: [number, ...number[][]][];
  };
  try {
    const bytes = Uint8Array.from(atob(packed), (sign) => sign.charCodeAt(0));
    stored = JSON.parse(new TextDecoder().decode(inflateSync(bytes, { maxOutputLength: MOST_BYTES })));
  } catch {
    throw fault("is damaged. Restore the line as calibrate wrote it, or calibrate again");
  }
  if (stored?.format !== FORMAT) throw fault("was written by a later release of dissensus");
  const { world, draws, resamples, steps, domains, agents, answers } = stored;
  let unit = 0;
  const items = answers.map(([truth, ...turns], k): RecordedItem => {
    unit += steps[k];
    return { unit, domain: domains[k], truth, agents: agents[k], turns };
  });
  return { world, draws, resamples, items };
}
