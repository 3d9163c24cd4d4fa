import type { AgentGroup, Evidence, Scenario } from "./schema.js";

export interface Member extends AgentGroup {
  evidence: Evidence;
  /** The position of its group in `agents`. */
  group: number;
}

/** One entry per agent. Where groups share a name, the numbering of their members continues from group to group. */
export function membersOf(scenario: Scenario): Member[] {
  const totals = new Map<string, number>();
  for (const { name, count } of scenario.agents) totals.set(name, (totals.get(name) ?? 0) + count);
  const numbered = new Map<string, number>();
  return scenario.agents.flatMap((group, position) => {
    const shared = { ...group, group: position, evidence: evidenceOf(scenario, group) };
    return Array.from({ length: group.count }, (): Member => {
      const number = (numbered.get(group.name) ?? 0) + 1;
      numbered.set(group.name, number);
      const name = totals.get(group.name) === 1 ? group.name : `${group.name}-${number}`;
      return { ...shared, name };
    });
  });
}

/** An agent's accuracy in one domain, whether it has one for all or one for each. */
export function accuracyIn(accuracy: AgentGroup["accuracy"], domain: string): number {
  return typeof accuracy === "number" ? accuracy : accuracy[domain];
}

export function evidenceOf({ evidence }: Scenario, { evidence: own }: AgentGroup): Evidence {
  const [shared, misleading] = [own?.shared ?? evidence.shared, own?.misleading ?? evidence.misleading];
  return {
    readings: own?.readings ?? evidence.readings,
    reliability: own?.reliability ?? evidence.reliability,
    kind: own?.kind ?? evidence.kind,
    overlap: own?.overlap ?? evidence.overlap,
    ...(shared ? { shared, misleading } : {}),
  };
}

export function workloadIn({ workload = 1 }: AgentGroup, domain: string): number {
  if (typeof workload === "number") return workload;
  return Object.hasOwn(workload, domain) ? workload[domain] : 0;
}

export function countAgents(scenario: Scenario): number {
  return scenario.agents.reduce((sum, { count }) => sum + count, 0);
}

/** The groups that are not dropped by `count: 0`. */
export function presentGroups({ agents }: Pick<Scenario, "agents">): AgentGroup[] {
  return agents.filter(({ count }) => count > 0);
}

/** Each agent's row in a correlation matrix that keeps one row for each dropped group. */
export function rowsBesideDropped({ agents }: Scenario): number[] {
  const isPresent = agents.flatMap(({ count }) => (count > 0 ? new Array<boolean>(count).fill(true) : [false]));
  return [...isPresent.keys()].filter((row) => isPresent[row]);
}
