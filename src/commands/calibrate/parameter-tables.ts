import type { ParameterRow } from "../../calibration/parameters.js";
import { groupsOf } from "../../kernel/groups.js";
import { inWords } from "../../kernel/term.js";
import type { Content, Table } from "../../report/document.js";
import { counted, entryText, fixed, interval } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import { MOST_AGENTS } from "../../report/summary/tables.js";
import { csvEntry } from "../../runner/table-file.js";
import { keepsLargest, type Lists } from "./compared.js";

/** A page folds away a longer list, and the terminal leaves out a parameter with more parts. */
const MOST_PARTS = 20;
const OF_AGENT = /^agents\.(\d+)\.(.+)$/;
const TRAITS: Record<string, string> = { abstain: "share of abstentions", domains: "accuracy by domain" };
/** The weights of the update rule `choice`. */
const WEIGHTS: Record<string, string> = {
  stay: "an agent's own last answer",
  share: "the share of others who give an answer",
  present: "an answer that anyone gives",
  truth: "the true answer",
};

export function agentTable({ agents, scenario }: Lists, onPage: boolean): Content {
  const solved = scenario.calibration?.packs !== undefined;
  const traits = (["abstain", "overconfidence", "conformity"] as const).filter((trait) =>
    agents.some((agent) => agent[trait]),
  );
  const table = {
    header: [
      "agent",
      "items asked",
      "accuracy in the log",
      "fitted accuracy",
      ...traits.map((trait) => TRAITS[trait] ?? trait),
      "accuracy without readings",
    ],
    matters: keepsLargest(agents.map((row) => ({ starts: [row.name], miss: row.accuracy - row.observedAccuracy }))),
    rows: (onPage ? agents : agents.slice(0, MOST_AGENTS)).map((agent) => [
      agent.name,
      agent.asked,
      ...(["observedAccuracy", "accuracy", ...traits] as const).map((field) => fixed(agent[field], 3)),
      solved ? fixed(agent.signalAccuracy, 3) : undefined,
    ]),
  };
  const more = agents.length - table.rows.length;
  return {
    heading: "The agents",
    content: [onPage ? foldedIfLong(table, "agent") : table, more > 0 && `and ${more} more`],
  };
}

/** A parameter with many parts, such as a matrix or every agent's domains, is listed apart, or left to `--json`. */
export function parameterTables({ parameters, agents }: Lists, labels: Labels, onPage: boolean): Content {
  const kindOf = ({ path }: ParameterRow): string => path.replace(/^agents\.\d+/, "agents");
  const kindName = (path: string): string => {
    const trait = OF_AGENT.exec(path)?.[2];
    return trait === undefined ? labels.key(path) : (TRAITS[trait] ?? inWords(trait));
  };
  const nameOf = ({ path, part }: ParameterRow): string => {
    if (path === "agents.0.update") return `weight in discussion of ${WEIGHTS[part ?? ""] ?? part}`;
    const owner = agents[Number(OF_AGENT.exec(path)?.[1])]?.name;
    const pair =
      path === "correlation" &&
      /^\d+,\d+$/.test(part ?? "") &&
      part
        ?.split(",")
        .map((k) => agents[+k]?.name)
        .join(" and ");
    return `${kindName(path)}${owner === undefined ? "" : ` of ${owner}`}${part === null ? "" : ` (${pair || part})`}`;
  };
  const tableOf = (rows: readonly ParameterRow[]): Table => ({
    header: ["parameter", "estimate", "95% interval"],
    rows: rows.map((row) => [nameOf(row), fixed(row.estimate, 3), row.reason ?? interval(row.lower, row.upper, 3)]),
  });
  // All agents share the weights of their update rule, so they are shown once.
  const distinct = parameters.filter((row) =>
    kindOf(row) === "agents.update"
      ? row.path === "agents.0.update"
      : kindOf(row) !== "agents.abstain" || row.estimate !== 0,
  );
  const kinds = [...groupsOf(distinct, kindOf).values()];
  const long = kinds.filter(({ length }) => length > MOST_PARTS);
  const counts = long.map((rows) => `${rows.length} values of ${kindName(rows[0].path)}`);
  return {
    heading: "The fitted parameters",
    content: [
      tableOf(kinds.filter((rows) => !long.includes(rows)).flat()),
      long.length > 0 &&
        (onPage
          ? foldedIfLong(tableOf(long.flat()), "parameter", "more ")
          : `and ${counts.join(", ")}; --json lists all`),
    ],
  };
}

function foldedIfLong(table: Table, noun: string, more = ""): Content {
  if (table.rows.length <= MOST_PARTS) return table;
  const rows = [...table.rows];
  const columns = [...table.header.keys()].filter((k) => rows.some((row) => row[k] !== undefined));
  // A negative number is no formula, so it is not guarded as a user's text is.
  const field = (text: string): string => (/^-[\d.]+( to -?[\d.]+)?$/.test(text) ? text : csvEntry(text));
  const lines = [table.header, ...rows].map((row) => columns.map((k) => field(entryText(row[k]))).join());
  return [
    { heading: counted(rows.length, `${more}${noun}`), folded: true, content: table },
    { code: `${lines.join("\n")}\n`, language: "csv", file: `${noun}s.csv` },
  ];
}
