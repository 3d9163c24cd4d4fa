import { groupsOf } from "../../kernel/groups.js";
import { InputError } from "../../kernel/input-error.js";
import { suggest } from "../../kernel/suggest.js";
import { PROTOCOLS, type ProtocolName } from "../../selection/design.js";
import type { ChooseOptions } from "./choose.js";
import type { Source } from "./source.js";

/** Dawid–Skene has a chance for each pair of options, and needs items to learn them from. */
const MOST_OPTIONS = 20;
const ITEMS_PER_OPTION = 5;

export function checkQuestion({ budget, target, protocols }: ChooseOptions): void {
  if (budget !== undefined && !(typeof budget === "number" && budget >= 0))
    throw new InputError(`--budget must be a number, 0 or more, and not ${budget}`);
  if (target !== undefined && !(typeof target === "number" && target > 0 && target <= 1))
    throw new InputError(`--target is an accuracy, above 0 and at most 1, and not ${target}`);
  if (protocols === undefined) return;
  if (!Array.isArray(protocols) || protocols.length === 0) throw new InputError("protocols must be a list of names");
  const stranger = protocols.find((name) => !PROTOCOLS.includes(name));
  if (stranger !== undefined)
    throw new InputError(
      `--protocols: there is no "${stranger}"${suggest(`${stranger}`, [...PROTOCOLS])}. These are: ${PROTOCOLS.join(", ")}`,
    );
}

function whyNot(protocol: ProtocolName, { answers, showsVotes, sharesLabels }: Source): string | false {
  const { agents, options, items, isCrowd, discussions } = answers;
  if (protocol === "single") return false;
  if (agents.length < 2) return "there is only one agent";
  if (!showsVotes) return "the log says who was right, and not which wrong answers agree";
  if (protocol === "discussion")
    return discussions.size === 0 && "there is no discussion among all the agents to go by";
  if (protocol === "cascade")
    return isCrowd
      ? "the agents of a crowd cannot be asked in order"
      : agents.length < 3 && "there are only two agents";
  if (protocol !== "dawid-skene") return false;
  if (!sharesLabels || options > MOST_OPTIONS)
    return `the items do not share a set of ${MOST_OPTIONS} options or fewer`;
  if (agents.length < 3) return "there are only two agents";
  // A log that puts the right option first, or codes it as 1, would teach the matrices the key.
  if (items.every(({ truth }) => truth === items[0].truth)) return "every item has the same truth";
  return items.length < ITEMS_PER_OPTION * options && `it needs ${ITEMS_PER_OPTION} items for each option`;
}

/** The protocols that these answers can show, and why the others that were asked for cannot be tried. */
export function protocolsFor(
  source: Source,
  asked?: readonly ProtocolName[],
): { protocols: ProtocolName[]; notes: string[] } {
  const wanted = PROTOCOLS.filter((protocol) => asked?.includes(protocol) ?? true);
  const protocols = wanted.filter((protocol) => !whyNot(protocol, source));
  // Most logs have no discussion, which needs no remark.
  const remarks = asked !== undefined || source.answers.items[0].turns.length > 1;
  const lacking = wanted.filter((protocol) => !protocols.includes(protocol) && (remarks || protocol !== "discussion"));
  const notes = [...groupsOf(lacking, (protocol) => whyNot(protocol, source))].map(
    ([reason, names]) => `Not tried, since ${reason}: ${names.join(", ")}.`,
  );
  if (protocols.length === 0) throw new InputError(`--protocols leaves no design. ${notes.join(" ")}`);
  return { protocols, notes };
}
