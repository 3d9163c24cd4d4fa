import { InputError } from "../../kernel/input-error.js";
import { armLevels, armName, type NamedFactor } from "../inference/contrasts.js";
import { armsBySample } from "../inference/tests/test.js";
import { faultAt, quoted } from "../logs/place.js";
import type { Dataset } from "./dataset.js";
import type { AnalyzeOptions } from "./options.js";

/** A long table, laid out as a simulated study is. */
interface ArmTable {
  readonly factors: NamedFactor[];
  readonly names: string[];
  readonly samples: number[];
  /** Per arm. Arms of one sample list the same items in the same order. */
  readonly outcomes: number[][];
}

/** Arms are planned to be of like size, so a level this many times rarer than the main ones may well be a slip. */
const RARE_ARM = 3;

export function armTable(data: Dataset, columns: readonly string[], options: AnalyzeOptions): ArmTable {
  const read = columns.map((name) => data.factor(name));
  // Weights name their arms. Any other contrast takes a factor's ends, and averages over the levels of the other factors.
  for (const [k, name] of columns.entries())
    if (typeof options.contrast !== "object" && !Object.hasOwn(options.at ?? {}, name))
      data.refuseRare(name, read[k], [...read[k].labels.keys()], RARE_ARM);
  const count = read.reduce((product, { labels }) => product * labels.length, 1);
  if (count > data.rows) throw new InputError(`--fixed makes ${count} arms of ${data.rows} rows`);
  const factors = columns.map((name, k) => ({ name, levels: read[k].labels.map((label) => ({ name: label })) }));
  const names = armLevels(factors).map((arm) => armName(factors, arm));
  const { places } = data.text(options.outcome);
  const items = options.pair ? data.groups(options.pair) : [];
  /** Per arm: the row of each item. Without pairs, every row is an item of its own. */
  const rows = names.map(() => new Map<string | number, number>());
  const samples = [...names.keys()];
  const firstArm = new Map<string | number, number>();
  for (let row = 0; row < data.rows; row++) {
    const arm = read.reduce((at, { labels, level }) => at * labels.length + level[row], 0);
    const item = options.pair ? items[row] : row;
    if (rows[arm].has(item)) {
      const cause = `${options.pair} ${quoted(items[row])} comes twice in the arm ${quoted(names[arm])}`;
      throw faultAt(
        places[row],
        `${cause}. For repeated rows use a regression: --cluster ${options.pair} in place of --pair, and no --test, --contrast or --at`,
      );
    }
    rows[arm].set(item, row);
    if (!firstArm.has(item)) firstArm.set(item, arm);
    const [own, shared] = [samples[arm], samples[firstArm.get(item) as number]];
    if (own !== shared) for (const [k, sample] of samples.entries()) if (sample === own) samples[k] = shared;
  }
  if (options.pair && count > 1 && new Set(samples).size === count)
    throw new InputError(`no ${quoted(options.pair)} is in two arms, so there is nothing to pair`);

  const outcomes: number[][] = names.map(() => []);
  for (const arms of armsBySample(samples)) {
    for (const [item, row] of new Map(arms.flatMap((arm) => [...rows[arm]]))) {
      const lacking = arms.find((arm) => !rows[arm].has(item));
      if (lacking === undefined)
        for (const arm of arms) outcomes[arm].push(data.outcome[rows[arm].get(item) as number]);
      else if (!options.dropMissing) {
        const cause = `${options.pair} ${quoted(items[row])} has no row in the arm ${quoted(names[lacking])}`;
        throw faultAt(places[row], `${cause}. Pass --drop-missing to leave such items out`);
      }
    }
  }
  const empty = outcomes.findIndex((values) => values.length === 0);
  if (empty >= 0) throw new InputError(`the arm ${quoted(names[empty])} has no rows to analyse`);
  return { factors, names, samples, outcomes };
}
