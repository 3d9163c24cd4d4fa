import { InputError, type Path } from "../kernel/input-error.js";
import { suggest } from "../kernel/suggest.js";
import { isMeasured } from "./conditions.js";
import { LIMITS } from "./limits.js";
import { countAgents, evidenceOf, membersOf, presentGroups } from "./members.js";
import type { Evidence, Scenario } from "./schema.js";

/** Throws if keys contradict each other, which the check of each key alone cannot show. */
export function checkConsistency(scenario: Scenario): void {
  checkAgents(scenario);
  checkDomains(scenario);
  checkEvidence(scenario);
  checkCorrelation(scenario);
  checkClock(scenario);
  if (Object.keys(scenario.features).length > LIMITS.features) {
    throw new InputError(`the limit is ${LIMITS.features} features`, ["features"]);
  }
}

function checkAgents(scenario: Scenario): void {
  const count = countAgents(scenario);
  if (count === 0) throw new InputError("every group has a count of 0; at least one agent must remain", ["agents"]);
  if (count > LIMITS.agents)
    throw new InputError(`there are ${count} agents; the limit is ${LIMITS.agents}`, ["agents"]);
  const names = new Set<string>();
  for (const { name, group } of membersOf(scenario)) {
    if (names.has(name)) throw new InputError(`two agents are called "${name}"`, ["agents", group, "name"]);
    names.add(name);
  }
}

function checkDomains({ tasks, agents }: Scenario): void {
  const domains = Object.keys(tasks.domains);
  if (!Object.values(tasks.domains).some((weight) => weight > 0)) {
    throw new InputError("needs a domain with a weight above 0", ["tasks", "domains"]);
  }
  agents.forEach(({ accuracy }, group) => {
    if (typeof accuracy === "number") return;
    const path = ["agents", group, "accuracy"];
    const unknown = Object.keys(accuracy).find((domain) => !domains.includes(domain));
    if (unknown)
      throw new InputError(
        `is not in tasks.domains${suggest(unknown, domains)}. To leave a domain out, give it a weight of 0 there`,
        [...path, unknown],
      );
    const missing = domains.find((domain) => !Object.hasOwn(accuracy, domain));
    if (missing) throw new InputError(`gives no accuracy for the domain "${missing}"`, path);
  });
}

function checkEvidence(scenario: Scenario): void {
  const { options } = scenario.tasks;
  const agents = countAgents(scenario);
  scenario.agents.forEach((group, position) => {
    if (group.count === 0) return;
    const { readings, reliability, kind, shared = 0 } = evidenceOf(scenario, group);
    const pathOf = (key: keyof Evidence): (string | number)[] =>
      group.evidence?.[key] === undefined ? ["evidence", key] : ["agents", position, "evidence", key];
    const chance = kind === "supports" ? 1 / options : (options - 1) / options;
    if ((readings > 0 || scenario.twins) && reliability < chance - 1e-9) {
      const cause = `chance for a reading that ${kind} one of ${options} options`;
      throw new InputError(`must be at least ${chance}, ${cause}, not ${reliability}`, pathOf("reliability"));
    }
    if (readings > 0 && shared > readings) {
      throw new InputError(`must be at most the pack's ${readings} readings, not ${shared}`, pathOf("shared"));
    }
    const holdings = agents * agents * readings;
    if (holdings > LIMITS.holdings) {
      throw new InputError(`agents² × readings is ${holdings}; the limit is ${LIMITS.holdings}`, pathOf("readings"));
    }
  });
}

/** A task cannot show more pairs than the section's library holds. */
export function checkLibrary({ count, library }: { count: number; library: number }, section: string): void {
  if (count > library) throw new InputError(`is more than the library's ${library} pairs`, [section, "count"]);
}

export function checkFeatures(names: readonly string[], features: Scenario["features"], path: Path): void {
  const k = names.findIndex((name) => !Object.hasOwn(features, name));
  if (k >= 0)
    throw new InputError(`"${names[k]}" is not in features${suggest(names[k], Object.keys(features))}`, [...path, k]);
}

function checkClock(scenario: Scenario): void {
  const { decision, discussion, gates } = scenario;
  const deadline = discussion.turns + 1;
  if ((decision.lock ?? deadline) < deadline) {
    throw new InputError(`must be at least the deadline, turns + 1 = ${deadline}`, ["decision", "lock"]);
  }
  if (gates.referee?.time && decision.lock === undefined) {
    const cause = "the decision locks at the deadline, before any ruling; set decision.lock later";
    throw new InputError(cause, ["gates", "referee", "time"]);
  }
}

function checkCorrelation(scenario: Scenario): void {
  const { correlation } = scenario;
  if (typeof correlation === "number" || isMeasured(correlation)) return;
  if (!Array.isArray(correlation)) {
    if (correlation.between <= correlation.within) return;
    throw new InputError("must be at most `within`; other patterns need a matrix", ["correlation", "between"]);
  }
  if (scenario.tasks.correlationSd > 0) {
    throw new InputError("cannot vary a correlation matrix; use a number or families", ["tasks", "correlationSd"]);
  }
  const agents = countAgents(scenario);
  const dropped = scenario.agents.length - presentGroups(scenario).length;
  if (correlation.length !== agents && correlation.length !== agents + dropped) {
    const or = dropped > 0 ? `; it needs ${agents}, or ${agents + dropped} with one for each dropped group` : "";
    throw new InputError(`has ${correlation.length} rows for ${agents} agents${or}`, ["correlation"]);
  }
  correlation.forEach((row, i) => {
    if (row.length !== correlation.length)
      throw new InputError(`has ${row.length} entries for ${correlation.length} agents`, ["correlation", i]);
    if (Math.abs(row[i] - 1) > 1e-9) {
      throw new InputError(`is on the diagonal, so must be 1, not ${row[i]}`, ["correlation", i, i]);
    }
    const j = row.findIndex((value, column) => column < i && Math.abs(value - correlation[column][i]) > 1e-9);
    if (j >= 0) {
      const cause = `the matrix is not symmetric: ${row[j]} here, ${correlation[j][i]} across the diagonal`;
      throw new InputError(cause, ["correlation", i, j]);
    }
  });
}
