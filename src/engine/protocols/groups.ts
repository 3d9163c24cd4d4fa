import { membersOf } from "../../scenario/members.js";
import type { Scenario } from "../../scenario/schema.js";
import type { NamedGroup } from "./protocol.js";

/** Groups that share a name are one. */
export function namedGroups(scenario: Scenario): NamedGroup[] {
  const groups = new Map(scenario.agents.map(({ name }): [string, number[]] => [name, []]));
  for (const [agent, { group }] of membersOf(scenario).entries()) groups.get(scenario.agents[group].name)?.push(agent);
  return [...groups].map(([name, members]) => ({ name, members }));
}

/** The groups that agents' names suggest, for a ledger that lists none. */
export function groupsByName(agents: readonly string[]): NamedGroup[] {
  const stems = agents.map((name) => name.replace(/-\d+$/, ""));
  return [...new Set(stems)].map((name) => ({
    name,
    members: [...stems.keys()].filter((agent) => stems[agent] === name),
  }));
}
