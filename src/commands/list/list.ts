import { BUILTINS } from "../../catalog/builtins.js";
import { InputError } from "../../kernel/input-error.js";
import type { AnyExtension, Registry } from "../../kernel/registry.js";
import { suggest } from "../../kernel/suggest.js";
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

export interface Listings {
  scenarios: ListedScenario[];
  measures: ListedExtension[];
  keys: ScenarioKey[];
  extensions: ListedExtension[];
}

export type ListOptions = Pick<StudyOptions, "modules">;

const LISTS: { [Topic in keyof Listings]: (registry: Registry) => Promise<Listings[Topic]> } = {
  scenarios: async () => scenarios(),
  measures: async (registry) => registry.all("measure").map(listed),
  keys: async (registry) => (await import("../../scenario/reference.js")).scenarioKeys(registry),
  extensions: async (registry) =>
    [...new Set(BUILTINS.map(({ kind }) => kind))].flatMap((kind) => registry.all(kind).map(listed)),
};

/** The shipped scenarios, the groups of measures, the scenario keys or the extensions, with those of `modules`. */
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

function listed(extension: AnyExtension): ListedExtension {
  const { kind, name, description } = extension;
  return { kind, name, builtIn: !extension.outside, description: typeof description === "string" ? description : null };
}
