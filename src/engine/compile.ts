import { InputError, under } from "../kernel/input-error.js";
import type { Key } from "../kernel/key.js";
import { NamedDraw } from "../kernel/named-draw.js";
import type { AnyExtension, Registry } from "../kernel/registry.js";
import type { Need } from "../records/layout.js";
import { LOSSES } from "../records/loss.js";
import { STAGES } from "../records/task-record.js";
import { isUsed, settingsOf } from "../scenario/declaration.js";
import { membersOf } from "../scenario/members.js";
import type { Scenario } from "../scenario/schema.js";
import { cumulativeShares } from "../stats/sums.js";
import { rootsOf } from "./address.js";
import { compileAgents } from "./agents.js";
import { Features } from "./features.js";
import { type Checkpoint, compileCheckpoint } from "./gates/gate.js";
import { layoutOf } from "./layout.js";
import type { Mechanism, MechanismContext, MechanismExtension } from "./mechanism.js";
import { compileNetwork } from "./network.js";
import { compileNoise } from "./noise/compile.js";
import { checkMeasured } from "./noise/measured.js";
import { meanCorrelation } from "./noise/noise.js";
import { checkPanel } from "./panel/check.js";
import { Panel } from "./panel/panel.js";
import type { Plan } from "./plan.js";
import { checkAsking } from "./protocols/asking.js";
import { namedGroups } from "./protocols/groups.js";
import type { Protocol, ProtocolExtension } from "./protocols/protocol.js";
import { checkBudget } from "./purse.js";
import { rehearsalOf } from "./rehearsal.js";
import { openingState } from "./run-task.js";
import { compileSlots } from "./slots.js";
import { jointTraits } from "./traits.js";
import { compileUpdates } from "./updates/compile.js";
import { drawsMemories, memoryKeepers } from "./updates/memory.js";

const UNLIMITED = Number.POSITIVE_INFINITY;

export function compile(scenario: Scenario, registry: Registry): Plan {
  const { tasks, decision } = scenario;
  const { options, difficultySd } = tasks;
  const members = membersOf(scenario);
  const names = members.map(({ name }) => name);
  const agents = compileAgents(scenario, members);
  const noise = compileNoise(scenario, members, agents);
  const updates = compileUpdates(scenario, members, registry);
  const features = new Features(scenario.features);
  const gateAt = (place: keyof Scenario["gates"]): Checkpoint | undefined =>
    compileCheckpoint(scenario.gates[place], ["gates", place], { column: (name) => features.column(name) }, registry);
  const checkpoints = STAGES.map(gateAt);
  const network = compileNetwork(scenario, names, registry);
  const protocolNamed = (name: string, params = {}): Protocol =>
    under(["decision"], () =>
      registry.get<ProtocolExtension>("protocol", name).compile({ ...decision, ...params }, context),
    );
  let toldCorrelation = false;
  const reporterCorrelation = (): number => {
    toldCorrelation = true;
    return meanCorrelation(noise, network.reporters);
  };
  const context = {
    agents: names,
    groups: namedGroups(scenario),
    prices: [...agents.price],
    options,
    reporterCorrelation,
    protocolNamed,
  };
  const protocol = protocolNamed(decision.protocol);
  let evidence: Protocol | undefined;
  const needs = needsOf(scenario, registry);
  for (const need of protocol.needs ?? []) needs.add(need);
  const used = mechanismsOf(scenario, needs, registry);
  const sequential = used.some((extension) => extension.sequential?.(scenario));
  const traits = jointTraits(used.map((extension) => extension.traits?.(scenario) ?? {}));
  const slots = compileSlots(scenario, members, traits.plantedPairs);
  checkMeasured(scenario, noise, slots, used, registry);
  if (protocol.oracle && slots.misleading.some((chance) => chance > 0)) {
    throw new InputError("an oracle cannot weigh readings that mislead", ["decision", "protocol"]);
  }
  const deadline = scenario.discussion.turns + 1;
  const layout = layoutOf(
    scenario,
    members,
    { agents, slots, features, checkpoints, network, deadline, protocol },
    used,
  );
  checkPanel(scenario, layout, protocol, used, registry);
  const mechanisms: Mechanism[] = [];
  const plan: Plan & { isOracle: boolean } = {
    scenario,
    layout,
    options,
    difficultySd,
    domainShares: cumulativeShares(Object.values(tasks.domains)),
    agents,
    noise,
    panel: scenario.panel && new Panel(scenario.panel, tasks.domains, members, protocol.reads ?? []),
    updates,
    slots,
    features,
    checkpoints,
    referee: gateAt("referee"),
    network,
    channels: Object.values(scenario.channels),
    deadline,
    lock: decision.lock ?? deadline,
    window: decision.window ?? UNLIMITED,
    protocol,
    evidenceProtocol(): Protocol {
      evidence ??= protocolNamed("evidence");
      return evidence;
    },
    protocolNamed,
    isOracle: false,
    mechanisms,
    traits,
    sequential,
    loss: LOSSES[tasks.loss],
    needs,
    revises: network.edges > 0 || !traits.keepsStances,
    meansVary: layout.domains.length > 1 || difficultySd > 0 || !traits.keepsMeans,
    variesByReplicate:
      sequential ||
      (network.random && network.edges > 0) ||
      traits.variesByReplicate ||
      (updates !== undefined && drawsMemories(updates)),
  };
  checkAsking(plan, used);
  mechanisms.push(
    ...used.map((extension, position) =>
      extension.compile(settingsOf(extension, scenario) ?? {}, contextOf(extension, plan, position, registry)),
    ),
  );
  mechanisms.push(...memoryKeepers(updates));
  // Sites compile their protocols with the mechanisms, so only now is it known whether any was told the correlation.
  const reporters = Math.min(network.reporters.length, plan.panel?.largest ?? UNLIMITED);
  plan.isOracle = Boolean(protocol.oracle) || (toldCorrelation && reporters > 1);
  checkBudget(plan);
  const added = mechanisms.filter(({ init }, position) => init && used[position]?.outside);
  return added.length > 0 && drawsOnOpening(plan, added) ? { ...plan, variesByReplicate: true } : plan;
}

/**
 * Whether any of these mechanisms draws from the replicate's key in `init`. Its tasks are then not independent, and an
 * author who forgot to say so would get intervals that are too narrow.
 */
function drawsOnOpening(plan: Plan, watched: readonly Mechanism[]): boolean {
  let draws = false;
  const get = (key: Key, name: string | symbol): unknown => {
    draws = true;
    return Reflect.get(key, name);
  };
  const mechanisms = plan.mechanisms.map(
    (own): Mechanism =>
      watched.includes(own) ? { init: (state, key) => own.init?.(state, new Proxy(key, { get }), plan) } : own,
  );
  openingState({ ...plan, mechanisms }, rootsOf(plan.scenario.seed), 0);
  return draws;
}

function contextOf(
  { name, draws = [] }: MechanismExtension,
  plan: Plan,
  position: number,
  registry: Registry,
): MechanismContext {
  return {
    ...plan,
    registry,
    draws: Object.fromEntries(draws.map((draw) => [draw, new NamedDraw(name, draw)])),
    rehearsal(under) {
      const mechanisms = plan.mechanisms.filter((_, at) => (under === "earlier" ? at < position : at !== position));
      if (under === "earlier") mechanisms.push(...memoryKeepers(plan.updates));
      // Where nobody is heard, an agent answers alike on any panel. All are then asked, so that none is seen too seldom.
      const alone = plan.network.edges === 0 && plan.scenario.discussion.blind;
      return rehearsalOf({ ...plan, mechanisms, panel: alone ? undefined : plan.panel });
    },
  };
}

/** Only measures that are asked for by name can have needs. */
function needsOf({ measures = [] }: Scenario, registry: Registry): Set<Need> {
  return new Set(
    measures.flatMap((name) => registry.get<AnyExtension & { needs?: Need[] }>("measure", name).needs ?? []),
  );
}

/** In the order in which they act. Each adds its own needs, which may call for others. */
function mechanismsOf(scenario: Scenario, needs: Set<Need>, registry: Registry): MechanismExtension[] {
  const known = needs.size;
  const used = registry.all<MechanismExtension>("mechanism").filter((extension) => isUsed(extension, scenario, needs));
  for (const need of used.flatMap((extension) => extension.needs ?? [])) needs.add(need);
  return needs.size > known ? mechanismsOf(scenario, needs, registry) : used;
}
