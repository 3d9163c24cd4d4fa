import { isDeepStrictEqual } from "node:util";
import type { Failure } from "../experiment/replicate.js";
import { portablePath } from "../kernel/portable-path.js";
import { shellWord } from "../kernel/shell-word.js";
import type { Tree } from "../scenario/override.js";
import type { Run } from "./cells.js";
import { isModuleFile, type StudyOptions } from "./options.js";
import type { Setup } from "./setup.js";

/** A shell command where one can name the scenario and the extensions, and otherwise a script's call. */
export function replayText({ written: { origin, piped }, options: { modules = [] } }: Setup, options: Tree): string {
  const file = origin === undefined ? undefined : portablePath(origin);
  if (!modules.every(isModuleFile)) {
    return `replay(${JSON.stringify(file) ?? "scenario"}, { ...${JSON.stringify(options)}, modules })`;
  }
  if (file === undefined && !piped) return `replay(scenario, ${JSON.stringify(options)})`;
  return `dissensus replay ${file === undefined ? "-" : shellWord(file)} ${flagsOf(options)}`;
}

export function replayOptions({ cell, scenario }: Run, failure: Failure, given: StudyOptions): Tree {
  const { replicate, round, task } = failure;
  const [played, own]: Tree[] = [scenario, cell.scenario];
  const changed = Object.keys(played).filter((key) => key !== "measures" && !isDeepStrictEqual(played[key], own[key]));
  const place = {
    seed: given.seed,
    // A run to a precision goes past the scenario's count.
    replicates: replicate < scenario.replicates ? given.replicates : replicate + 1,
    modules: given.modules?.every(isModuleFile) ? given.modules.map(portablePath) : undefined,
    replicate,
    round,
    task,
  };
  if (changed.length === 0) return { set: given.set, cell: cell.index, ...place };
  // A study's variant of a cell is no cell of the sweep, so the sections that make it are written out.
  const sections = ["sweep", ...Object.keys(cell.values).map(sectionOf), ...changed];
  const kept = Object.entries(given.set ?? {}).filter(([path]) => !sections.includes(sectionOf(path)));
  return { set: Object.fromEntries([...kept, ...sections.map((key) => [key, played[key] ?? null])]), ...place };
}

function sectionOf(path: string): string {
  return path.split(".")[0];
}

function flagsOf({ set, modules, seed, streams, ...numbers }: Tree): string {
  // As an override a seed keeps its type: "007" is not 7.
  const overrides = Object.entries({ ...(set as Tree), ...(seed !== undefined && { seed }) });
  return [
    ...overrides.map(([path, value]) => `--set ${shellWord(`${path}=${JSON.stringify(value)}`)}`),
    ...((modules ?? []) as string[]).map((module) => `--module ${shellWord(module)}`),
    ...(streams ? [`--streams ${shellWord(JSON.stringify(streams))}`] : []),
    ...Object.entries(numbers).flatMap(([name, value]) => (value === undefined ? [] : `--${name} ${value}`)),
  ].join(" ");
}
