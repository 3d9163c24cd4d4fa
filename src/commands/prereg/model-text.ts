import { InputError } from "../../kernel/input-error.js";
import type { AnyExtension, Registry } from "../../kernel/registry.js";
import type { Content } from "../../report/document.js";
import { listed } from "../../report/format.js";
import { code, text } from "../../report/markdown.js";
import { isMeasured } from "../../scenario/conditions.js";
import { type Declaration, isUsed } from "../../scenario/declaration.js";
import { countAgents, evidenceOf, presentGroups } from "../../scenario/members.js";
import { stepsOf, type Tree, valueAt } from "../../scenario/override.js";
import type { Scenario } from "../../scenario/schema.js";
import { bullets, distinct, literal, sentences } from "./markup.js";
import type { Planned } from "./planned.js";

const MOST_LISTED = 4;
const PROTOCOLS = new Map([
  ["single", "the first agent's answer"],
  ["majority", "a plurality vote"],
  ["evidence", "the agents' signals pooled with the readings that reach it"],
  ["bayes", "the exact posterior, which no real group has"],
]);

/** The values that are defined, as in "0.6 or 0.7". */
function alternatives(values: readonly unknown[]): string {
  const different = distinct(values).filter((value) => value !== undefined);
  if (!different.every((value) => typeof value === "number")) return listed(distinct(different.map(literal)), "or");
  const sorted = different.sort((a, b) => a - b).map(literal);
  return sorted.length > MOST_LISTED ? `${sorted[0]} to ${sorted.at(-1)}` : listed(sorted, "or");
}

/** A mechanism's own sentence, if some world uses it. A user's mechanism that has none is named, with its keys. */
function mechanismText(mechanism: Declaration, worlds: readonly Scenario[]): string | undefined {
  const { name, outside, description } = mechanism;
  const using = worlds.filter((world) => isUsed(mechanism, world));
  if (using.length === 0) return undefined;
  const value = (path: string): string => {
    const values = using.map((world) => valueAt(world, stepsOf(world, path))).filter((own) => own !== undefined);
    if (values.length === 0) throw new InputError(`its sentence asks for ${path}, which the scenario does not have`);
    return alternatives(values);
  };
  const sentence = mechanism.sentence?.(value) ?? (outside && text(description ?? "A mechanism from a module."));
  if (!sentence) return undefined;
  const sections = mechanism.sentence ? [] : using.map((world) => world.mechanisms?.[name] ?? {});
  const keys = distinct(sections.flatMap((section) => Object.keys(section)));
  const values = keys.map((key) => `${code(key)} = ${alternatives(sections.map((section) => section[key]))}`);
  const heading = text(name[0].toUpperCase() + name.slice(1));
  return sentences(
    `**${heading}.**`,
    sentence,
    values.length > 0 && `(${values.join("; ")})`,
    using.length < worlds.length && "This holds in some arms or cells only.",
  );
}

/** An update rule and its keys, if some group names it. */
function updateText({ name, description, outside }: AnyExtension, worlds: readonly Scenario[]): string | undefined {
  const groups = worlds.flatMap(presentGroups);
  const sections = groups.flatMap(({ update }): Tree[] => (update?.rule === name ? [update] : []));
  if (sections.length === 0) return undefined;
  const keys = distinct(sections.flatMap((section) => Object.keys(section))).filter((key) => key !== "rule");
  const values = keys.map((key) => `${code(key)} = ${alternatives(sections.map((section) => section[key]))}`);
  return sentences(
    `**Update rule.** Agents follow ${code(name)}${values.length > 0 ? ` (${values.join("; ")})` : ""}.`,
    description && `${(outside ? text(description) : description).replace(/\.$/, "")}.`,
    sections.length < groups.length && "This holds for some groups, arms or cells only.",
  );
}

/** The world in words. Where arms or cells differ, each value is given. */
export function modelText(studies: readonly Planned[], registry: Registry): Content {
  const worlds = studies.flatMap(({ cell }) => cell.arms);
  const any = (test: (world: Scenario) => unknown): boolean => worlds.some(test);
  const each = (read: (world: Scenario) => unknown): string => alternatives(worlds.flatMap(read));
  const packs = worlds.flatMap((world) => presentGroups(world).map((group) => evidenceOf(world, group)));
  const held = packs.filter(({ readings }) => readings > 0);
  const kinds = distinct(
    held.map(({ kind }) => (kind === "supports" ? "points to one option" : "rules one option out")),
  );
  const gates = distinct(worlds.flatMap((world) => Object.keys(world.gates)));
  const protocols = distinct(worlds.map(({ decision }) => decision.protocol)).map((name) =>
    PROTOCOLS.has(name) ? `${PROTOCOLS.get(name)} (${code(name)})` : `the protocol ${code(name)}`,
  );
  const given = worlds.map(({ correlation }) => correlation);
  const measured = given.filter(isMeasured).map((correlation) => correlation.measured);
  const latent = given.filter((own) => !isMeasured(own)).map((own) => (Array.isArray(own) ? "a matrix" : own));
  return bullets([
    sentences(
      `**Tasks.** Each has ${each(({ tasks }) => tasks.options)} options, one of them true.`,
      any(({ tasks }) => tasks.difficultySd) &&
        `Difficulty scales every agent's signal, log-normally with a spread of ${each(({ tasks }) => tasks.difficultySd)}.`,
    ),
    sentences(
      `**Agents.** The group has ${each(countAgents)}. Each sees a private Gaussian signal for every option,`,
      `which alone has an accuracy of ${each((world) => presentGroups(world).flatMap(({ accuracy }) => (typeof accuracy === "number" ? accuracy : Object.values(accuracy))))}.`,
      any((world) => countAgents(world) > 1) &&
        latent.length > 0 &&
        `The latent correlation of their noise is ${alternatives(latent)}.`,
      measured.length > 0 &&
        `Their noise is correlated so that their errors have a correlation of ${alternatives(measured)}.`,
      any((world) => presentGroups(world).some(({ abstain }) => abstain)) &&
        "Agents abstain at random, each at its own rate.",
    ),
    held.length > 0 &&
      sentences(
        `**Evidence.** Readings per agent: ${alternatives(packs.map(({ readings }) => readings))}.`,
        `A reading ${listed(kinds, "or")}, is true with probability ${alternatives(held.map(({ reliability }) => reliability))},`,
        `and is common to the group with probability ${alternatives(held.map(({ overlap }) => overlap))}.`,
        held.some(({ shared }) => shared) &&
          `Readings that are always common: ${alternatives(held.map(({ shared = 0 }) => shared))}.`,
        held.some(({ misleading }) => misleading) &&
          `These are all false, and agree, with probability ${alternatives(held.map(({ misleading = 0 }) => misleading))}.`,
      ),
    gates.length > 0 &&
      `**Gates.** Claims are judged at ${listed(gates.map(code))}, on their features and never on their truth.`,
    any(({ discussion }) => discussion.turns) &&
      `**Discussion.** Turns: ${each(({ discussion }) => discussion.turns)}, on the topology ${each(({ topology }) => topology.kind)}.`,
    ...registry.all("update").map((rule) => updateText(rule, worlds)),
    `**Decision.** The group's answer is ${listed(protocols, "or")}.`,
    any(({ rounds }) => rounds > 1) &&
      `**Rounds.** There are ${each(({ rounds }) => rounds)}; between them the authors of false claims follow the strategy ${each(({ adaptation }) => adaptation.strategy)}.`,
    ...registry.all<Declaration>("mechanism").map((mechanism) => mechanismText(mechanism, worlds)),
    any(({ budget }) => budget !== undefined) && `**Budget.** A task may cost at most ${each(({ budget }) => budget)}.`,
  ]);
}
