import type { BuiltIn } from "../../engine/mechanism.js";
import { WORDING } from "../../records/task-record.js";
import { needsMeasure } from "../../scenario/conditions.js";
import type { Fields } from "../../scenario/fields.js";

const Purpose = { wording: 7, paraphrase: 55 };

const sections = ({ defaulted, amount }: Fields) => ({
  wording: defaulted(
    { title: "wording of claims", description: "How claims are worded. Only surface diversity reads it" },
    {
      paraphrase: amount.default(1).meta({
        title: "amount of paraphrase",
        description: "How far a claim's wording strays from that of its source",
      }),
    },
  ),
});

/** A claim's wording is its origin's own vector, plus its author's paraphrase. Neither knows the truth. */
export const wording: BuiltIn<typeof sections> = {
  kind: "mechanism",
  name: "wording",
  description: "Gives each claim a wording, for the measures of surface diversity",
  sections,
  noEffect: [needsMeasure(/^wording/, "evidence")],
  used: (_, needs) => needs.has("wording"),
  traits: () => ({ keepsStances: true, keepsMeans: true }),
  compile: () => ({
    attach({ plan, record, item, response, phases }): void {
      const { claims } = record;
      phases.voiced.push(() => {
        for (let row = 0; row < plan.slots.count; row++) {
          const address = plan.slots.address[row];
          for (let k = 0; k < WORDING; k++) {
            claims.wording[row * WORDING + k] =
              item.normal(Purpose.wording, claims.source[row] < 0 ? address : claims.source[row], k) +
              plan.scenario.wording.paraphrase * response.normal(Purpose.paraphrase, address, k);
          }
        }
      });
    },
  }),
};
