import { z } from "zod";
import { abstaining } from "../../engine/protocols/abstention.js";
import { groupsByName } from "../../engine/protocols/groups.js";
import type { Protocol, ProtocolExtension } from "../../engine/protocols/protocol.js";
import { InputError, namingKey, under } from "../../kernel/input-error.js";
import type { Registry } from "../../kernel/registry.js";
import { suggest } from "../../kernel/suggest.js";
import type { LedgerHeader } from "../../mechanisms/curators/ledger/entries.js";
import type { Bench } from "../../mechanisms/curators/ledger/replay.js";
import { headerSchema } from "../../mechanisms/curators/ledger/schema.js";
import { override, stepsOf, type Tree } from "../../scenario/override.js";
import { parse } from "../../scenario/parse.js";
import { ExtensionParams } from "../../scenario/resolve.js";

/** These keys cannot be changed: they decide what reaches the comparator, and the ledger holds only what did. */
const SETTLED = ["copyWeight", "copyMode", "reads", "window", "lock"];

/** The ledger's protocol, after `set` has changed its `decision` keys. */
export function protocolFor(
  header: LedgerHeader,
  set: Tree,
  registry: Registry,
): Pick<Bench, "name" | "protocol" | "protocolNamed"> {
  let tree: Tree = { decision: header.decision };
  const { "abstention.margin": margin = header.abstention?.margin, ...others } = set;
  const abstention = namingKey(() =>
    under(["abstention"], () =>
      parse(headerSchema.shape.abstention, margin === undefined || margin === null ? undefined : { margin }),
    ),
  );
  const keys = Object.entries(others).map(([path, value]) => {
    const steps = stepsOf(tree, path);
    if (steps[0] !== "decision" || steps.length < 2) {
      throw new InputError(
        `${path}: only a decision.KEY or abstention.margin can be set, since nothing is simulated again`,
      );
    }
    if (SETTLED.includes(`${steps[1]}`)) {
      throw new InputError(
        `${path} shapes what reaches the comparator, which the ledger has settled. Run the scenario again`,
      );
    }
    tree = override(tree, steps, value);
    return `${steps[1]}`;
  });
  const decision = { ...(tree.decision as Tree) };
  const name = `${decision.protocol}`;
  const extensions = registry.all<ProtocolExtension>("protocol");
  const extension = extensions.find((known) => known.name === name);
  if (!extension) {
    const names = extensions.map((known) => known.name);
    throw new InputError(`there is no protocol "${name}"${suggest(name, names)}`);
  }

  const { agents, options } = header.layout;
  const asked = new Set<ProtocolExtension>();
  const protocolNamed = (inner: string, params = {}): Protocol => {
    const chosen = registry.get<ProtocolExtension>("protocol", inner);
    const section = { ...decision, ...params };
    new ExtensionParams(registry).complete(section, "protocol", chosen);
    asked.add(chosen);
    return chosen.compile(section, context);
  };
  const { groups = groupsByName(agents), prices = agents.map(() => 1) } = header;
  const context = {
    agents,
    groups,
    prices,
    options,
    reporterCorrelation: (): number => header.reporterCorrelation,
    protocolNamed,
  };
  const protocol = namingKey(() => under(["decision"], () => protocolNamed(name)));

  const known = ["protocol", ...[...asked].flatMap((used) => Object.keys(used.params?.(z) ?? {}))];
  const idle = keys.find((key) => !known.includes(key));
  if (idle) throw new InputError(`decision.${idle}: the protocol ${name} has no such key${suggest(idle, known)}`);
  if (protocol.oracle) {
    throw new InputError(
      `${name} is an oracle: it reads the signals and origins as they were generated, which no ledger holds. ` +
        "Choose another with --protocol",
    );
  }
  if (name === "evidence" && Object.hasOwn(Object(header.layout.mechanisms), "roles")) {
    throw new InputError("evidence reads the agents' signals, and would pass over the work of this ledger's roles");
  }
  const hasRecords = ["reliability", "benchmark"].some((own) => Object.hasOwn(Object(header.layout.mechanisms), own));
  if (
    name === "weighted" &&
    !decision.weights &&
    !hasRecords &&
    (header.decision.protocol !== name || header.decision.weights)
  ) {
    throw new InputError(
      "this ledger holds no reliabilities, so weighted would be a plain majority. Run the scenario again under weighted",
    );
  }
  if (
    name === "dawid-skene" &&
    !decision.confusions &&
    !Object.hasOwn(Object(header.layout.mechanisms), "confusion-fit")
  ) {
    throw new InputError(
      "this ledger holds no confusion matrices. Set decision.confusions, or run the scenario again under dawid-skene",
    );
  }
  const lacking = protocol.needs?.find((need) => !header.filled.includes(need));
  if (lacking) throw new InputError(`${name} reads the record's ${lacking}, which this ledger does not hold`);
  const ordered = new Map<string, Protocol>();
  return {
    name,
    protocol: abstaining(protocol, abstention),
    protocolNamed: (other) =>
      ordered.get(other) ?? (ordered.set(other, abstaining(protocolNamed(other), abstention)).get(other) as Protocol),
  };
}
