import type { MeasureExtension } from "../../analysis/measures/measure.js";
import { BUILTINS } from "../../catalog/builtins.js";
import { InputError } from "../../kernel/input-error.js";
import type { AnyExtension, Registry } from "../../kernel/registry.js";
import { suggest } from "../../kernel/suggest.js";
import type { Term, Terms } from "../../kernel/term.js";
import { loadShipped, shippedScenarios } from "../../scenario/load.js";
import type { ScenarioKey } from "../../scenario/reference.js";
import type { StudyOptions } from "../../session/options.js";
import { registryOf } from "../../session/registry.js";
import { commandFor } from "../init/init.js";

export interface ListedScenario {
  name: string;
  /** The command that it was written for. */
  command: string;
  description: string | null;
}

export interface ListedExtension {
  kind: string;
  name: string;
  builtIn: boolean;
  description: string | null;
}

export interface ListedMetric extends Term {
  name: string;
  /** The group of measures whose rows have it. */
  group: string;
  builtIn: boolean;
  /** Whether `audit` gives it and `run` does not. */
  auditOnly: boolean;
}

export interface Listings {
  scenarios: ListedScenario[];
  measures: ListedExtension[];
  metrics: ListedMetric[];
  keys: ScenarioKey[];
  extensions: ListedExtension[];
}

export type ListOptions = Pick<StudyOptions, "modules">;

const LISTS: { [Topic in keyof Listings]: (registry: Registry) => Promise<Listings[Topic]> } = {
  scenarios: async () => scenarios(),
  measures: async (registry) => registry.all("measure").map(listed),
  metrics,
  keys: async (registry) => (await import("../../scenario/reference.js")).scenarioKeys(registry),
  extensions: async (registry) =>
    [...new Set(BUILTINS.map(({ kind }) => kind))].flatMap((kind) => registry.all(kind).map(listed)),
};

/** The shipped scenarios, measures, metrics, scenario keys or extensions, with those of `modules`. */
export async function list<Topic extends keyof Listings = "scenarios">(
  topic: Topic = "scenarios" as Topic,
  { modules = [] }: ListOptions = {},
): Promise<Listings[Topic]> {
  if (!Object.hasOwn(LISTS, topic)) {
    throw new InputError(`"${topic}" is none of ${Object.keys(LISTS).join(", ")}${suggest(topic, Object.keys(LISTS))}`);
  }
  return LISTS[topic](await registryOf(modules));
}

/** Those in no folder come first. */
function scenarios(): ListedScenario[] {
  return shippedScenarios()
    .sort((first, second) => +first.includes("/") - +second.includes("/"))
    .map((name) => {
      const { input } = loadShipped(name);
      return { name, command: commandFor(name, input), description: (input.description as string) ?? null };
    });
}

async function metrics(registry: Registry): Promise<ListedMetric[]> {
  const { AUDIT_GROUPS } = await import("../../analysis/audit/metrics.js");
  const rows = (group: string, terms: Terms, builtIn: boolean, auditOnly: boolean): ListedMetric[] =>
    Object.entries(terms).map(([name, { title, description }]) => ({
      name,
      group,
      title,
      description,
      builtIn,
      auditOnly,
    }));
  return [
    ...registry
      .all<MeasureExtension>("measure")
      .flatMap((own) => rows(own.name, own.metrics ?? {}, !(own as AnyExtension).outside, false)),
    ...Object.entries(AUDIT_GROUPS).flatMap(([group, terms]) => rows(group, terms, true, true)),
  ];
}

function listed(extension: AnyExtension): ListedExtension {
  const { kind, name, description } = extension;
  return { kind, name, builtIn: !extension.outside, description: typeof description === "string" ? description : null };
}
