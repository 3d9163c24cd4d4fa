import { ATTACKED, BASELINE, baselineUnder, PLAIN, SHARED } from "../../analysis/theory/certificates/certificate.js";
import { SYSTEM } from "../../analysis/theory/observations.js";
import { InputError } from "../../kernel/input-error.js";
import { suggest } from "../../kernel/suggest.js";
import type { Arm, Cell, Design } from "../../scenario/design.js";
import { membersOf, presentGroups } from "../../scenario/members.js";
import type { Tree } from "../../scenario/override.js";
import type { Scenario } from "../../scenario/schema.js";

/** Every gate but strategy is judged before anything has adapted. */
const FIRST_ROUND = { rounds: 1, probes: [] };
const ATTACK = { rounds: 5, rate: 0.5 };
/** A feature is a surface one, unless the scenario lists them, if faking it costs no more than this. */
const SURFACE_COST = 1;

/** Self-consistency: the same members, as one family, reading one pack. */
function selfConsistency({ agents }: Scenario): Tree {
  return {
    agents: agents.map((group) => ({
      ...group,
      family: presentGroups({ agents })[0].family,
      evidence: { ...group.evidence, overlap: 1 },
    })),
  };
}

/** The same members and the same kind of content, with every origin held by all. */
function heldByAll({ agents }: Scenario): Tree {
  return { agents: agents.map((group) => ({ ...group, evidence: { ...group.evidence, overlap: 1 } })) };
}

function withoutSurface({ features, certify }: Scenario): Tree {
  const names = Object.keys(features);
  const surface = certify?.surface ?? names.filter((name) => features[name].cost <= SURFACE_COST);
  for (const [k, name] of surface.entries()) {
    if (!names.includes(name))
      throw new InputError(`is not in features${suggest(name, names)}`, ["certify", "surface", k]);
  }
  const levelled = surface.map((name) => [name, { ...features[name], gap: 0 }]);
  return { features: { ...features, ...Object.fromEntries(levelled) } };
}

function attack({ adaptation, rounds }: Scenario): Tree {
  if (adaptation.strategy !== "none") return rounds > 1 ? {} : { rounds: ATTACK.rounds };
  return { rounds: Math.max(rounds, ATTACK.rounds), adaptation: { strategy: "mimic", rate: ATTACK.rate } };
}

/** The scenario's own arm `attacked`, or else the usual attack. */
export function attackedArm(scenario: Scenario): Arm {
  return { at: ["arms", ATTACKED], overrides: scenario.arms?.[ATTACKED] ?? attack(scenario) };
}

/** Tells the scenario's checks of the attack, so that a sweep or override of a feature's cost is not refused as idle. */
export function calmAndAttacked(scenario: Scenario): Arm[] {
  const hasClaims = membersOf(scenario).some(({ evidence }) => evidence.readings > 0);
  return (hasClaims ? [{}, attack(scenario)] : [{}]).map((overrides) => ({ at: ["arms", ATTACKED], overrides }));
}

/** The scenario's `domains`; else each of its tasks' domains alone; else tasks of more uneven difficulty. */
function domainsOf({ domains, tasks }: Scenario): [string, Tree][] {
  if (Array.isArray(domains))
    throw new InputError("certify needs the overrides that set each domain apart, and not names alone", ["domains"]);
  if (domains && Object.keys(domains).length > 0) return Object.entries(domains);
  const names = Object.keys(tasks.domains);
  const drawn = names.filter((name) => tasks.domains[name] > 0);
  if (drawn.length < 2) return [["uneven", { "tasks.difficultySd": Math.min(3, tasks.difficultySd + 1) }]];
  return drawn.map((name) => [
    name,
    { "tasks.domains": Object.fromEntries(names.map((own) => [own, +(own === name)])) },
  ]);
}

const VARIED = ["prompt", "temperature", "order"] as const;
const inDomain = (name: string): string => `domain ${name}`;

/** The variants' names alone, which is all that logs need. So `domains` may then be a list. */
export function variantsOf(scenario: Scenario): string[] {
  const domains = Array.isArray(scenario.domains) ? scenario.domains : domainsOf(scenario).map(([name]) => name);
  return [...VARIED, ...domains.map(inDomain)];
}

/** The control arms, each the scenario's own if it has one of that name, and which of them are variants. */
export function controlsOf(
  design: Design,
  { index, scenario }: Cell,
): { arms: Record<string, Tree>; variants: string[] } {
  const { arms: given = {}, variants: own, expect, predictions } = scenario;
  const derived = design.locating(index, () => ({
    [PLAIN]: withoutSurface(scenario),
    [SHARED]: heldByAll(scenario),
    [ATTACKED]: attack(scenario),
    prompt: { "variants.abilitySd": Math.min(10, (own?.abilitySd ?? 0) + 0.3) },
    temperature: { "variants.noise": Math.min(10, (own?.noise ?? 0) + 1) },
    order: { "variants.shuffle": true },
  }));
  const known = [BASELINE, ...Object.keys(derived)];
  const domains = design.locating(index, () => {
    // Other arms may be there for `check`. If the scenario has nothing to check, such an arm is a misspelt name.
    const stranger = Object.keys(given).find((name) => !known.includes(name));
    if (stranger && !expect && !predictions)
      throw new InputError(`is none of ${known.join(", ")}${suggest(stranger, known)}`, ["arms", stranger]);
    return domainsOf(scenario);
  });
  const arm = (name: keyof typeof derived): Arm => ({ at: ["arms", name], overrides: given[name] ?? derived[name] });
  const variants: [string, Arm][] = [
    ...VARIED.map((name): [string, Arm] => [name, arm(name)]),
    ...domains.map(([name, overrides]): [string, Arm] => [inDomain(name), { at: ["domains", name], overrides }]),
  ];
  const baselineOf = (system: Scenario): Tree => given[BASELINE] ?? selfConsistency(system);
  const still: [string, Tree][] = [
    [SYSTEM, {}],
    [BASELINE, baselineOf(scenario)],
    [PLAIN, arm(PLAIN).overrides],
    [SHARED, arm(SHARED).overrides],
    ...variants.flatMap(([name, layer]): [string, Tree][] => [
      [name, layer.overrides],
      [baselineUnder(name), { ...layer.overrides, ...baselineOf(design.cellUnder(index, layer).scenario) }],
    ]),
  ];
  return {
    arms: {
      ...Object.fromEntries(still.map(([name, overrides]) => [name, { ...overrides, ...FIRST_ROUND }])),
      [ATTACKED]: arm(ATTACKED).overrides,
    },
    variants: variants.map(([name]) => name),
  };
}
