import type { ProtocolContext } from "../../../engine/protocols/protocol.js";
import { InputError, type Path } from "../../../kernel/input-error.js";
import { suggest } from "../../../kernel/suggest.js";

type Roster = Pick<ProtocolContext, "agents" | "groups">;

/** The agents that a name stands for: one agent, or a group. A dropped group, or one of its members, stands for none. */
export function standingFor(name: string, { agents, groups }: Roster, path: Path): readonly number[] {
  if (agents.includes(name)) return [agents.indexOf(name)];
  const stem = name.replace(/-\d+$/, "");
  const group =
    groups.find((own) => own.name === name) ?? groups.find((own) => own.name === stem && own.members.length === 0);
  if (group) return group.members;
  const known = [...agents, ...groups.map((own) => own.name)];
  throw new InputError(`there is no agent or group "${name}"${suggest(name, known)}`, path);
}

/** Per agent: the value under its own name, or else its group's. Each agent who is `needed` must have one. */
export function perAgent<Value>(
  given: Readonly<Record<string, Value>>,
  roster: Roster,
  key: string,
  needed: Iterable<number> = roster.agents.keys(),
): Value[] {
  const values: Value[] = [];
  for (const [name, value] of Object.entries(given)) {
    for (const agent of standingFor(name, roster, [key, name])) {
      if (values[agent] === undefined || roster.agents[agent] === name) values[agent] = value;
    }
  }
  for (const agent of needed) {
    if (values[agent] === undefined)
      throw new InputError(`has no entry for the agent "${roster.agents[agent]}"`, [key]);
  }
  return values;
}
