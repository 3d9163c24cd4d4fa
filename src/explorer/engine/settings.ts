import { stringify } from "yaml";
import type { Embedded } from "../../commands/explore/html.js";
import { checkRun } from "../../commands/run/questions.js";
import type { Plans } from "../../experiment/plans.js";
import { InputError, keyedMessage, OptionError } from "../../kernel/input-error.js";
import { shellWord } from "../../kernel/shell-word.js";
import { forgetEdited } from "../../scenario/calibration-schema.js";
import { CHECK } from "../../scenario/check-schema.js";
import { longhand, overridden, type Tree } from "../../scenario/override.js";
import { readYaml } from "../../scenario/yaml.js";
import { designOf, type Setup } from "../../session/setup.js";
import type { Edits } from "../messages.js";
import { type OwnAxis, ownAxes } from "./own-sweep.js";

/** Sections that say how the cells of a run go together. The page runs one setting at a time, so it removes them. */
const OF_SWEEPS = ["sweep", "contrast", "precision"];
/** Sections that have no controls: `run` does not read them, or they are no part of the model. */
export const FIXED = [
  ...["name", "description", "labels", "names", "mechanisms", "calibration", "certify", "threshold", "power"],
  ...OF_SWEEPS,
  ...Object.keys(CHECK),
];

const sectionOf = (path: string): string => path.split(".")[0];

export function messageOf(error: unknown): string {
  return error instanceof InputError ? keyedMessage(error) : error instanceof Error ? error.message : `${error}`;
}

/** A value as `--set` reads it. */
export function textOf(value: unknown): string {
  const isWord = typeof value === "string" && /^[a-z][\w-]*$/i.test(value) && readYaml(value).data === value;
  return isWord ? value : (JSON.stringify(value) ?? "");
}

export function valueIn(text: string, path: string): unknown {
  try {
    return readYaml(text).data;
  } catch (error) {
    throw new OptionError([`set ${path}`], (error as Error).message);
  }
}

/** A scenario under some overrides, checked as `run` checks it. */
export interface Setting extends Setup {
  readonly set: Tree;
  /** By path: why an override was left out, which the command would refuse as having no effect. */
  readonly idle: ReadonlyMap<string, string>;
}

/** Turns the state of the controls into overrides of the page's scenario, and those into a design and a command. */
export class Settings {
  readonly axes: readonly OwnAxis[];
  private readonly start: readonly [string, unknown][];

  constructor(
    readonly scenario: Embedded,
    readonly plans: Plans,
  ) {
    const { input, set } = scenario;
    this.axes = ownAxes(overridden(longhand(input), set).sweep);
    this.start = [
      ...OF_SWEEPS.filter((section) => section in input).map((section): [string, null] => [section, null]),
      ...Object.entries(set).filter(([path]) => !OF_SWEEPS.includes(sectionOf(path))),
    ];
  }

  choice(id: string): OwnAxis | undefined {
    return this.axes.find((axis) => axis.isChoice && axis.id === id);
  }

  /** The paths that a control sets, and their values. */
  overridesOf(id: string, text: string): Tree {
    const choice = this.choice(id);
    if (!choice) {
      const isOwn = this.axes.some((axis) => axis.id === id);
      if (FIXED.includes(sectionOf(id)) && !isOwn) throw new OptionError([`set ${id}`], "a page cannot change it");
      return { [id]: valueIn(text, id) };
    }
    const level = /^\d+$/.test(text) && choice.levels[Number(text)];
    if (!level) throw new OptionError([`set ${id}`], `must be a position from 0 to ${choice.levels.length - 1}`);
    return level;
  }

  /** With `swept`, its levels are the cells. Otherwise there is one cell. */
  settingOf(edits: Edits, swept?: readonly Tree[]): Setting {
    const moved = new Map(edits);
    const levels = this.axes.map(({ id, levels, start }) => {
      const text = moved.get(id);
      return text === undefined ? levels[start] : this.overridesOf(id, text);
    });
    const others = edits.filter(([id]) => !this.axes.some((axis) => axis.id === id));
    const set = new Map(this.start);
    for (const overrides of [...levels, ...others.map(([id, text]) => this.overridesOf(id, text))]) {
      for (const [path, value] of Object.entries(overrides)) {
        // The later override goes last, so that no section which was set in between replaces it.
        set.delete(path);
        set.set(path, value);
      }
    }
    if (swept) {
      const lists = Object.keys(swept[0]).map((path) => [path, swept.map((level) => level[path])] as const);
      for (const [path] of lists) set.delete(path);
      set.set("sweep", lists.length > 1 ? { paired: Object.fromEntries(lists) } : Object.fromEntries(lists));
    }
    return this.checked(set);
  }

  command(name: string, { set }: Setting, flags: readonly string[] = []): string {
    const sets = Object.entries(set).map(([path, value]) => `--set ${shellWord(`${path}=${textOf(value)}`)}`);
    return ["dissensus", name, shellWord(this.scenario.file.replace(/^-/, "./-")), ...sets, ...flags].join(" ");
  }

  /** The scenario's file, with the overrides written into it. */
  yaml(set: Tree): string {
    return stringify(overridden(longhand(this.scenario.input), set), { lineWidth: 0 });
  }

  private checked(overrides: Map<string, unknown>): Setting {
    const { plans, scenario } = this;
    const written = { input: scenario.input, lineOf: (): undefined => undefined };
    const source = { ...written, input: forgetEdited(written.input) };
    const rules = { uses: () => ({ onlyMeasures: true, sharesOverrides: true }), check: checkRun };
    const idle = new Map<string, string>();
    for (;;) {
      const options = { set: Object.fromEntries(overrides) };
      const design = designOf(source, plans, options, rules);
      if (design.idleOverrides.size === 0) {
        return { scenario: scenario.file, written, source, options, design, plans, moduleUrls: [], ...options, idle };
      }
      for (const [path, { message }] of design.idleOverrides) {
        if (!overrides.delete(path)) throw new InputError(message);
        idle.set(path, message);
      }
    }
  }
}
