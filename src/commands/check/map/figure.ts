import { inWords } from "../../../kernel/term.js";
import type { Side } from "../../../report/charts.js";
import type { Figure } from "../../../report/document.js";
import { listed } from "../../../report/format.js";
import { type Labels, valueWords } from "../../../report/labels.js";
import { isTree } from "../../../scenario/override.js";
import type { MapRow, WorldRow } from "./rows.js";

const FINDINGS = ["present", "absent", "open"];
/** A number with no more values than this is drawn as levels, so that its points can be spread. */
const FEW = 8;

/** A map's parameter is a scenario path, or else a kind that the scenario has named itself. */
export function parameterLabel(parameter: string, labels: Labels): string {
  const { map } = labels.scenario;
  if (isTree(map) && isTree(map.kinds) && Object.hasOwn(map.kinds, parameter)) return inWords(parameter);
  const [, arm, path] = /^arms\.([^.]+)\.(.+)$/.exec(parameter) ?? [];
  return arm ? `${labels.key(path)} in the arm “${arm}”` : labels.key(parameter);
}

const worded = (value: unknown): string => valueWords(value);

function sideOf(parameter: string, worlds: readonly WorldRow[], labels: Labels): Side {
  const name = parameterLabel(parameter, labels);
  const given = worlds.map(({ values }) => values[parameter]);
  const numbers = given.filter((value) => typeof value === "number");
  const numeric = numbers.length === given.length;
  if (numeric && new Set(numbers).size > FEW) return { name, values: numbers };
  const levels = [...new Set(numeric ? numbers.toSorted((a, b) => a - b).map(worded) : given.map(worded).sort())];
  return { name, levels, values: given.map((value) => levels.indexOf(worded(value))) };
}

/** The worlds over the two parameters that decide most, or over one and the verdict. `words` name the findings. */
export function mapFigure(map: MapRow, worlds: readonly WorldRow[], words: readonly string[], labels: Labels): Figure {
  const [first = Object.keys(worlds[0].values)[0], second] = map.deciding;
  const members = worlds.map(({ finding }) => FINDINGS.indexOf(finding));
  // From the bottom up: against the theory, open, and for it.
  const heights = [1, 2, 0];
  const verdicts = {
    name: "verdict",
    levels: heights.map((k) => words[k]),
    values: members.map((member) => heights.indexOf(member)),
  };
  const axes = listed(map.deciding.slice(0, 2).map((name) => `the ${parameterLabel(name, labels)}`));
  return {
    kind: "map",
    title: `Where “${map.condition}” ${map.claim === "death condition" ? "survives" : "holds"}`,
    caption: `Each mark is one study of a sampled world. ${
      axes
        ? `The verdict depends most on ${axes}`
        : `No parameter was found to decide, and the ${parameterLabel(first, labels)} is the first declared`
    }; the other parameters vary too.`,
    chart: {
      type: "scatter",
      across: sideOf(first, worlds, labels),
      up: second === undefined ? verdicts : sideOf(second, worlds, labels),
      series: words,
      members,
    },
  };
}
