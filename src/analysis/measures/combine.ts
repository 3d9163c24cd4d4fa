import type { Intervention } from "../../records/intervention.js";
import type { TaskRecord } from "../../records/task-record.js";
import { type Finding, type Measure, onSums, type Quantity } from "./measure.js";

const NONE: readonly Intervention[] = [];

/** Several measures as one, each with its own range of the sums. */
export function combine(parts: readonly Measure[]): Measure {
  if (parts.length === 1) return parts[0];
  const starts = [0];
  for (const { size } of parts) starts.push(starts[starts.length - 1] + size);
  // The same buffer is passed many times in a row, so the parts' views of it are cached.
  let whole: Float64Array | undefined;
  let views: Float64Array[] = [];
  const own = (sums: Float64Array, part: number): Float64Array => {
    if (sums !== whole) views = parts.map((_, k) => sums.subarray(starts[k], starts[k + 1]));
    whole = sums;
    return views[part];
  };
  let counts: number[] = [];
  /** Per part: where its replays end, among those of the task in hand. */
  const ends = parts.map(() => 0);
  const interventions = (record: TaskRecord): Intervention[] => {
    const all: Intervention[] = [];
    for (let k = 0; k < parts.length; k++) {
      for (const intervention of parts[k].interventions?.(record) ?? NONE) all.push(intervention);
      ends[k] = all.length;
    }
    return all;
  };
  return {
    size: starts[parts.length],
    interventions: parts.some((part) => part.interventions) ? interventions : undefined,
    addReplay(position: number, replay: TaskRecord, record: TaskRecord): void {
      let part = 0;
      while (position >= ends[part]) part++;
      parts[part].addReplay?.(part > 0 ? position - ends[part - 1] : position, replay, record);
    },
    add(record, sums): void {
      for (let k = 0; k < parts.length; k++) parts[k].add(record, own(sums, k));
    },
    flush(sums): void {
      for (let k = 0; k < parts.length; k++) parts[k].flush?.(own(sums, k));
    },
    quantities(): Quantity[] {
      const lists = parts.map((part) => part.quantities());
      counts = lists.map(({ length }) => length);
      return lists.flatMap((list, k) => list.map((quantity) => onSums(quantity, (sums) => own(sums, k))));
    },
    finish(findings): Finding[] {
      const rest = [...findings];
      return parts.flatMap((part, k) => {
        const its = rest.splice(0, counts[k]);
        return part.finish?.(its) ?? its;
      });
    },
  };
}
