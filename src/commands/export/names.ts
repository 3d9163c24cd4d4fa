import type { Plan } from "../../engine/plan.js";
import { nameCell } from "../../experiment/logs/cell.js";
import type { NameCells } from "../../experiment/logs/writer.js";
import { InputError } from "../../kernel/input-error.js";
import { membersOf } from "../../scenario/members.js";

/** The names that the logs will hold, as CSV cells. Refuses one that would not come back as it is, or stay text. */
export function nameCells({ scenario, layout }: Plan): NameCells {
  const members = membersOf(scenario);
  const features = layout.readings > 0 ? layout.features : [];
  const headings = features.map((name) => name.toLowerCase());
  const twice = features.find((_, k) => headings.indexOf(headings[k]) < k);
  if (twice !== undefined) {
    const cause = "cannot be exported: another feature differs from it in case alone, which headings ignore. Rename it";
    throw new InputError(cause, ["features", twice]);
  }
  return {
    agents: members.map(({ name, group }) => nameCell(name, ["agents", group, "name"])),
    families: members.map(({ family, group }) => nameCell(family, ["agents", group, "family"])),
    domains: layout.domains.map((name) => nameCell(name, ["tasks", "domains"])),
    features: features.map((name) => nameCell(`feature.${name}`, ["features", name])),
  };
}
