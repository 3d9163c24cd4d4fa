import { isAtOrUnder } from "../../kernel/dotted-path.js";
import { whyInert } from "../../scenario/inert.js";
import { longhand, stepsOf, valueAt } from "../../scenario/override.js";
import type { Control } from "../messages.js";
import { positional } from "./controls.js";
import type { OwnAxis } from "./own-sweep.js";
import type { Setting } from "./settings.js";

const MOST_FEATURED = 6;
/** Keys that move the results of most scenarios, the most telling first. */
const USUAL = [
  /^adaptation\.rate$/,
  /^agents\.0\.count$/,
  /^agents\.0\.accuracy$/,
  /^correlation(\.\w+)?$/,
  /^discussion\.turns$/,
  /^gates\.\w+\.threshold$/,
  /^agents\.0\.conformity$/,
  /^decision\.protocol$/,
  /^evidence\.reliability$/,
];
/** Sections that nearly every scenario writes. Any other is what this one is about. */
const COMMON =
  /^(seed|replicates|rounds|tasks|agents|correlation|evidence|features|gates|topology|discussion|decision|adaptation|costs)\b/;

/** The sweep's axes, then keys of the scenario's own mechanisms, then the usual keys. None is without effect. */
export function featuredIn(controls: readonly Control[], axes: readonly OwnAxis[], setting: Setting): string[] {
  const { design, plans, written } = setting;
  const { scenario } = design.cell(0);
  const input = longhand(written.input);
  const swept = axes.flatMap(({ paths }) => paths.map((path) => positional(scenario, path)));
  const free = controls
    .filter(({ id, kind }) => /number|select/.test(kind) && valueAt(scenario, id.split(".")) !== undefined)
    .map(({ id }) => id)
    .filter((id) => !axes.some((axis) => axis.id === id) && !swept.some((path) => isAtOrUnder(id, path)));
  const isWritten = (id: string): boolean => valueAt(input, id.split(".")) !== undefined;
  const matters = (id: string): boolean =>
    !whyInert(scenario, stepsOf(scenario, id), plans.registry, { onlyMeasures: true });
  const special = free.filter((id) => !COMMON.test(id) && isWritten(id) && matters(id)).slice(0, 3);
  const usual = USUAL.flatMap((pattern) => free.find((id) => pattern.test(id) && matters(id)) ?? []);
  const others = [...special, ...usual.filter(isWritten), ...usual.filter((id) => !isWritten(id))];
  return [...axes.map(({ id }) => id), ...others.slice(0, Math.max(2, MOST_FEATURED - axes.length))];
}
