import { groupBy } from "../../../kernel/groups.js";
import { cellKey } from "../../../report/cells.js";
import type { Content, Document, Stored, Table } from "../../../report/document.js";
import { listed, withInterval } from "../../../report/format.js";
import type { Labels } from "../../../report/labels.js";
import { placeOf } from "../../../report/verdicts.js";
import type { CheckLists, ClauseRow } from "../verdicts.js";
import { mapFigure } from "./figure.js";
import type { MapLists, MapRow, SplitRow } from "./rows.js";

export const EXISTENCE = "It claims only that this can happen, so one world can support it but not contradict it.";
const READING =
  "The shares are of the declared ranges, with 95% intervals. They are not the chance that a claim is true of real models.";

/** For a world in which the effects are present, absent and open. */
const WORDS = {
  every: ["supported", "contradicted", "inconclusive"],
  some: ["supported", "absent", "undecided"],
  "death condition": ["survived", "triggered", "inconclusive"],
};

const percent = (share: number): string => `${Math.round(100 * share)}%`;

export function presentMaps(lists: CheckLists & MapLists, _labels: Labels, stored?: Stored): Document {
  const { maps } = lists;
  const both = maps.filter(({ supported, absent }) => supported > 0 && absent > 0).length;
  const finding =
    maps.length === 1
      ? sharesOf(maps[0])
      : `${both} of the ${maps.length} claims hold in some sampled worlds and not in others.`;
  return {
    finding: stored && finding,
    content: [sharesTable(maps), READING, maps.map((map) => mapSection(map, lists, stored !== undefined))],
  };
}

function sharesTable(maps: readonly MapRow[]): Table {
  const shares = ["supported", "contradicted", "inconclusive"] as const;
  const several = new Set(maps.map(placeOf)).size > 1;
  return {
    title: "Shares of the sampled worlds",
    header: ["where", "claim", "worlds", ...shares, "decided by"],
    rows: maps.map((map) => [
      several ? placeOf(map) : undefined,
      map.condition,
      map.worlds,
      ...shares.map((name) => withInterval(map[name], map[`${name}Lower`], map[`${name}Upper`], 2)),
      map.deciding.join(", "),
    ]),
  };
}

function sharesOf({ condition, claim, worlds, supported, absent }: MapRow): string {
  const [present, gone] = [supported, absent].map((share) => Math.round(share * worlds));
  const counts = [present, gone, worlds - present - gone].map((count, k) => `${WORDS[claim][k]} in ${count}`);
  return `Over ${worlds} sampled worlds, the verdict on ${condition} is ${listed(counts)}.`;
}

function splitText({ claim }: MapRow, [better, worse]: readonly SplitRow[]): string {
  const [holds, fails] = WORDS[claim];
  const side = ({ where, worlds, supported, absent }: SplitRow): string =>
    `${where} (${worlds} worlds), ${percent(supported)} ${holds} and ${percent(absent)} ${fails}`;
  return `Where ${better.parameter} is ${side(better)}; where it is ${side(worse)}.`;
}

function deadClauses(clauses: readonly ClauseRow[]): string[] {
  const byClause = groupBy(clauses, ({ clause }) => clause);
  const counts = byClause.flatMap((rows) => {
    const dead = new Set(rows.filter(({ state }) => state === "dead").map(({ study }) => study)).size;
    return dead > 0 ? [`${rows[0].clause} in ${dead}`] : [];
  });
  return byClause.length > 1 && counts.length > 0 ? [`Worlds in which a bound fails: ${listed(counts)}.`] : [];
}

function mapSection(map: MapRow, { worlds, splits, clauses }: CheckLists & MapLists, drawn: boolean): Content {
  const own = <Row extends Pick<MapRow, "scenario" | "cell" | "condition">>(rows: readonly Row[]): Row[] =>
    rows.filter(
      (row) => row.scenario === map.scenario && row.condition === map.condition && cellKey(row) === cellKey(map),
    );
  const { claim, statement, supported, supportedLower, absent, alpha } = map;
  const decided = groupBy(own(splits), ({ parameter }) => parameter).map((sides) => splitText(map, sides));
  const alike = supported === 1 || absent === 1 || supported + absent === 0;
  const items = [
    claim === "death condition"
      ? `A death condition: “survived” counts as supported, and “triggered” as contradicted. Consequence: ${statement}`
      : `Prediction: ${statement}${claim === "some" ? ` ${EXISTENCE}` : ""}`,
    sharesOf(map),
    ...(supported > 0 && supportedLower <= alpha ? [`So little support could be error, at α = ${alpha} a world.`] : []),
    ...(decided.length > 0 || alike ? decided : ["No one parameter parts the verdicts by more than chance would."]),
    ...deadClauses(own(clauses)),
  ];
  return {
    heading: `${placeOf(map)}, ${map.condition}`,
    content: [{ items }, drawn && mapFigure(map, own(worlds), WORDS[claim])],
  };
}
