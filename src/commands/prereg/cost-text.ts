import type { Content } from "../../report/document.js";
import { grouped, money } from "../../report/format.js";
import type { PowerLists, RequiredRow } from "../power/rows.js";
import { cellTable, sentences, withRange } from "./markup.js";
import { type Planned, perArm } from "./planned.js";

export function costText(studies: readonly Planned[], { required }: PowerLists): Content {
  const inCalls = required.every(({ costUnit }) => costUnit === "calls");
  const currency = inCalls ? "model calls" : "cost units";
  const reuses = studies.some(({ factors }) => factors.some(({ shares }) => shares === "answers"));
  const once = reuses && "Arms that reuse recorded answers are paid for once.";
  const amount = (value: number): string => grouped(value, Number.isInteger(value) || value >= 100 ? 0 : 2);
  const bought = (row: RequiredRow): string =>
    withRange(row.affordablePower, row.affordablePowerLower, row.affordablePowerUpper);
  if (studies.length > 1) {
    const header = [currency, "price", "budget", "within it", "size it buys", "power there"];
    return [
      sentences("The expected cost of all arms, at the required size.", once),
      cellTable(header, required, (row) => [
        row.cost === null ? "–" : amount(row.cost),
        row.price === undefined ? "" : money(row.price, grouped),
        ...(row.budget === undefined
          ? ["", "", "", ""]
          : [
              amount(row.budget),
              row.affordable === null ? "not known" : row.affordable ? "yes" : "no",
              grouped(row.affordableSize, 0),
              bought(row),
            ]),
      ]),
    ];
  }
  const [row] = required;
  const { cost, budget, affordable, affordableSize, affordablePower, affordablePowerAt, unit } = row;
  const verdict = affordable === null ? "may or may not be enough" : affordable ? "is enough" : "**is not enough**";
  const there = affordablePowerAt === affordableSize ? "there" : `at ${grouped(affordablePowerAt, 0)}`;
  return sentences(
    cost === null
      ? "With no required size there is no cost to give."
      : `The study is expected to cost **${amount(cost)} ${currency}** in all${row.price ? `, a price of ${money(row.price, grouped)}` : ""}.`,
    once,
    budget === undefined
      ? "No budget was declared."
      : row.obstacle !== "test" && `The budget of ${amount(budget)} ${verdict}.`,
    typeof affordablePower === "number" &&
      `It buys up to ${grouped(affordableSize, 0)} ${unit} ${perArm(studies)}, and power ${there} is ${bought(row)}.`,
  );
}
