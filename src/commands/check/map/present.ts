import { groupBy } from "../../../kernel/groups.js";
import { cellKey } from "../../../report/cells.js";
import type { Content, Document, Stored, Table } from "../../../report/document.js";
import { listed, plain, withInterval } from "../../../report/format.js";
import { type Labels, valueWords } from "../../../report/labels.js";
import { defined, Places, placeOf } from "../../../report/verdicts.js";
import { CONDITION_WORDS, EXISTENCE, INCONCLUSIVE, PREDICTION_WORDS, predictionText } from "../present-claims.js";
import { clauseLabel, effectOf } from "../present-clauses.js";
import type { CheckLists, ClauseRow } from "../verdicts.js";
import { mapFigure, parameterLabel } from "./figure.js";
import type { MapLists, MapRow, SplitRow, WorldRow } from "./rows.js";

const READING =
  "The shares are of the declared ranges, with 95% intervals. They are not the chance that a claim is true of real models.";

/** For a world in which the effects are present, absent and open. */
const WORDS = {
  every: ["supported", "contradicted", "inconclusive"],
  some: ["supported", "absent", "undecided"],
  "death condition": ["survived", "triggered", "inconclusive"],
};

const percent = (share: number): string => `${Math.round(100 * share)}%`;

export function presentMaps(lists: CheckLists & MapLists, labels: Labels, stored?: Stored): Document {
  const { maps } = lists;
  const both = maps.filter(({ supported, absent }) => supported > 0 && absent > 0).length;
  const finding =
    maps.length === 1
      ? sharesOf(maps[0])
      : `${both} of the ${maps.length} claims ${both === 1 ? "holds" : "hold"} in some sampled worlds and not in others.`;
  const places = new Places(maps, labels);
  const onPage = stored !== undefined;
  const has = (claim: MapRow["claim"]): boolean => maps.some((map) => map.claim === claim);
  const words = {
    world: "the scenario with one draw of its parameters from the ranges that it declares. Each gets one study",
    ...(has("death condition") && CONDITION_WORDS),
    ...PREDICTION_WORDS,
    ...INCONCLUSIVE,
    ...(has("some") && {
      absent: "the effect is ruled out in this world, which does not contradict a claim that it can happen",
      undecided: "the effect is neither shown nor ruled out in this world",
    }),
  };
  const [first] = maps;
  return {
    finding: stored && finding,
    details:
      stored && maps.length === 1
        ? [statementOf(first), ...decidedBy(first, lists.splits, lists.worlds, labels.within(first.scenario))]
        : undefined,
    content: [
      sharesTable(maps, places, labels),
      READING,
      maps.map((map) => ({
        heading: `“${map.condition}” in ${places.nameOf(map)}`,
        content: mapContent(map, lists, labels.within(map.scenario), onPage),
      })),
      places.legend(),
      defined(words, labels, onPage),
    ],
  };
}

function sharesTable(maps: readonly MapRow[], places: Places, labels: Labels): Table {
  const shares = ["supported", "contradicted", "inconclusive"] as const;
  const several = new Set(maps.map(placeOf)).size > 1;
  return {
    title: "Shares of the sampled worlds",
    header: ["scenario", "claim", "worlds", ...shares, "decided by"],
    rows: maps.map((map) => [
      several ? places.nameOf(map) : undefined,
      map.condition,
      map.worlds,
      ...shares.map((name) => withInterval(map[name], map[`${name}Lower`], map[`${name}Upper`], 2)),
      map.deciding.map((name) => parameterLabel(name, labels.within(map.scenario))).join("; "),
    ]),
  };
}

function sharesOf({ condition, claim, worlds, supported, absent }: MapRow): string {
  const [present, gone] = [supported, absent].map((share) => Math.round(share * worlds));
  const counts = [present, gone, worlds - present - gone].map((count, k) => `${WORDS[claim][k]} in ${count}`);
  return `Over ${worlds} sampled worlds, the verdict on “${condition}” is ${listed(counts)}.`;
}

/** The values on one side, without the marks of YAML. A count is not cut at a half: "below 2.5" is "2 or less". */
export function sideText({ parameter, where, cut }: SplitRow, worlds: readonly WorldRow[]): string {
  const given = worlds.map(({ values }) => values[parameter]);
  if (cut === null) {
    const nested = given.filter((value) => typeof value === "object").sort((a, b) => plain(b).length - plain(a).length);
    return nested.reduce((text: string, value) => text.replace(plain(value), () => valueWords(value, true)), where);
  }
  if (!given.every(Number.isInteger)) return where;
  const above = Math.ceil(cut);
  if (!where.startsWith("below")) return `${above} or more`;
  return given.some((value) => Number(value) < above - 1) ? `${above - 1} or less` : `${above - 1}`;
}

function splitText(
  { claim }: MapRow,
  [better, worse]: readonly SplitRow[],
  all: readonly WorldRow[],
  labels: Labels,
): string {
  const [holds, fails] = WORDS[claim];
  const side = (row: SplitRow): string =>
    `${sideText(row, all)} (${row.worlds} worlds), ${percent(row.supported)} ${holds} and ${percent(row.absent)} ${fails}`;
  return `Where the ${parameterLabel(better.parameter, labels)} is ${side(better)}; where it is ${side(worse)}.`;
}

function decidedBy(map: MapRow, splits: readonly SplitRow[], worlds: readonly WorldRow[], labels: Labels): string[] {
  const decided = groupBy(splits, ({ parameter }) => parameter).map((sides) => splitText(map, sides, worlds, labels));
  const alike = map.supported === 1 || map.absent === 1 || map.supported + map.absent === 0;
  return decided.length > 0 || alike ? decided : ["No one parameter parts the verdicts by more than chance would."];
}

function statementOf({ claim, statement, tested }: MapRow): string {
  if (claim !== "death condition") return `${predictionText(statement)}${claim === "some" ? ` ${EXISTENCE}` : ""}`;
  return `${tested ? `The claim under test: ${tested}. ` : ""}This is a death condition: “survived” counts as supported, and “triggered” as contradicted. The consequence if it is triggered: ${statement}.`;
}

function deadClauses(clauses: readonly ClauseRow[], labels: Labels): string[] {
  const byClause = groupBy(clauses, effectOf);
  const counts = byClause.flatMap((rows) => {
    const dead = new Set(rows.filter(({ state }) => state === "dead").map(({ study }) => study)).size;
    return dead > 0 ? [`“${clauseLabel(rows[0], labels)}” in ${dead}`] : [];
  });
  return byClause.length > 1 && counts.length > 0
    ? [`Worlds in which a predicted effect is ruled out: ${listed(counts)}.`]
    : [];
}

function mapContent(
  map: MapRow,
  { maps, worlds, splits, clauses }: CheckLists & MapLists,
  labels: Labels,
  drawn: boolean,
): Content {
  const own = <Row extends Pick<MapRow, "scenario" | "cell" | "condition">>(rows: readonly Row[]): Row[] =>
    rows.filter(
      (row) => row.scenario === map.scenario && row.condition === map.condition && cellKey(row) === cellKey(map),
    );
  const { claim, supported, supportedLower, alpha } = map;
  // A page of one map has these in its lead.
  const said =
    drawn && maps.length === 1
      ? []
      : [statementOf(map), sharesOf(map), ...decidedBy(map, own(splits), own(worlds), labels)];
  const doubtful = supported > 0 && supportedLower <= alpha;
  const items = [
    ...said,
    ...(doubtful
      ? [`So little support could be error: each world's verdict may be false with a chance of ${alpha}.`]
      : []),
    ...deadClauses(own(clauses), labels),
  ];
  return [{ items }, drawn && mapFigure(map, own(worlds), WORDS[claim], labels)];
}
