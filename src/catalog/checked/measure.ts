import type { Measure } from "../../analysis/measures/measure.js";
import type { ExtensionChecks } from "../../kernel/extension-checks.js";
import type { Terms } from "../../kernel/term.js";
import type { Intervention } from "../../records/intervention.js";
import type { Layout } from "../../records/layout.js";
import { STAGES } from "../../records/task-record.js";
import { checkedFindings } from "./quantities.js";
import { readingOnly, WATCHED_TASKS } from "./record.js";
import { expectEach, expectObjects, isWhole } from "./values.js";

const CHANGES = ["mask", "deliver", "restore", "open", "relabel", "repair", "asleep", "packs"];

export function checkedMeasure(measure: Measure, checks: ExtensionChecks, layout: Layout): Measure {
  const optional = ["interventions", "addReplay", "flush", "finish"];
  checks.methods("what compile returns", measure, ["add", "quantities"], optional);
  const { size, history } = measure;
  checks.expect(isWhole(size, 0), "size", "a whole number", size);
  if (history !== undefined) checks.methods("history", history, ["quantities"], ["finish"]);
  if (measure.interventions && !measure.addReplay) throw checks.fault("it has interventions, but no addReplay");
  let tasks = 0;
  return {
    size,
    ...checkedFindings(measure, checks),
    history: history && checkedFindings(history, checks),
    interventions:
      measure.interventions &&
      ((record): readonly Intervention[] => {
        const wanted = checks.call("interventions", () => measure.interventions?.(record)) ?? [];
        expectObjects(checks, "what interventions returns", wanted);
        for (const intervention of wanted) expectIntervention(checks, intervention, layout);
        return wanted;
      }),
    addReplay:
      measure.addReplay &&
      ((position, replay, record) => checks.call("addReplay", () => measure.addReplay?.(position, replay, record))),
    add(record, sums): void {
      if (tasks++ >= WATCHED_TASKS) {
        checks.call("add", () => measure.add(record, sums));
        return;
      }
      const returned: unknown = readingOnly(record, checks, () =>
        checks.call("add", () => measure.add(record, watched(sums, checks))),
      );
      if (Array.isArray(returned)) throw checks.fault("add must change sums in place; what it returns is not read");
    },
    flush(sums): void {
      checks.call("flush", () => measure.flush?.(sums));
      // A sum that has once been NaN or infinite stays so, and one look at the end finds it.
      expectEach(checks, "sums", sums, "a finite number", Number.isFinite);
    },
  };
}

/** The labels that a measure declares, if it has any. */
export function expectMetrics(checks: ExtensionChecks, metrics: unknown): void {
  if (metrics === undefined) return;
  const isObject = (value: unknown): boolean => typeof value === "object" && value !== null && !Array.isArray(value);
  const shape = "{ title, description }";
  checks.expect(isObject(metrics), "metrics", `an object that gives each metric's ${shape}`, metrics);
  for (const [metric, term] of Object.entries(metrics as Terms)) {
    checks.expect(isObject(term), `metrics.${metric}`, shape, term);
    for (const field of ["title", "description"] as const) {
      const text: unknown = term[field];
      checks.expect(typeof text === "string" && text.trim(), `metrics.${metric}.${field}`, "some text", text);
    }
  }
}

/** A typed array silently drops a write past its end. This view of one does not. */
function watched(sums: Float64Array, checks: ExtensionChecks): Float64Array {
  return new Proxy(sums, {
    get(_, key): unknown {
      const value: unknown = Reflect.get(sums, key);
      return typeof value === "function" && key !== "constructor" ? value.bind(sums) : value;
    },
    set(_, key, value): boolean {
      if (Object.hasOwn(sums, key)) return Reflect.set(sums, key, value);
      throw checks.fault(`add writes to sums[${String(key)}], but its size is ${sums.length}`);
    },
  });
}

function expectIntervention(checks: ExtensionChecks, intervention: Intervention, layout: Layout): void {
  const { mask, deliver, asleep, restore, open, relabel, packs } = intervention;
  const unknown = Object.keys(intervention).find((key) => !CHANGES.includes(key));
  if (unknown) throw checks.fault(`an intervention has no ${unknown}; it has ${CHANGES.join(", ")}`);
  const expectPositions = (what: string, list: readonly number[] | undefined, least: number, end: number): void => {
    checks.expect(typeof list === "object" && list?.length !== undefined, what, "a list", list);
    expectEach(checks, what, list ?? [], `from ${least} to ${end - 1}`, (value) => isWhole(value, least, end));
  };
  for (const [name, claims] of Object.entries({ mask, deliver, asleep })) {
    if (claims !== undefined) expectPositions(name, claims, 0, layout.readings);
  }
  for (const [name, given] of Object.entries({ restore, open })) {
    if (!given) continue;
    expectPositions(`${name}.claims`, given.claims, 0, layout.readings);
    checks.expect(isWhole(given.stage, 0, STAGES.length), `${name}.stage`, "a position in STAGES", given.stage);
  }
  if (packs !== undefined) expectPositions("packs", packs, -1, layout.agents.length);
  if (!relabel) return;
  const { agent, channel } = relabel;
  checks.expect(isWhole(agent, 0, layout.agents.length), "relabel.agent", "an agent's position", agent);
  checks.expect(isWhole(channel, 0, layout.channels.length), "relabel.channel", "a channel's position", channel);
}
