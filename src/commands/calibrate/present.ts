import type { FitRow } from "../../calibration/comparison.js";
import type { TurnMetric } from "../../calibration/course.js";
import type { ParameterRow } from "../../calibration/parameters.js";
import { groupBy, groupsOf } from "../../kernel/groups.js";
import type { Content, Document, Plain, Stored, Table } from "../../report/document.js";
import { counted, fixed, interval, listed } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import { MOST_AGENTS } from "../../report/summary/tables.js";
import type { CalibrateOptions, Calibration } from "./calibrate.js";
import { fitFigure, fitName, fitRole, subPanelFigure } from "./figures.js";

type Lists = Plain<Calibration>;

const MOST_PARTS = 20;

/** The last argument says where the command wrote the scenario and the fit, which the result does not hold. */
export function present(
  result: Lists,
  _labels: Labels,
  stored?: Stored,
  { out, results }: Pick<CalibrateOptions, "out" | "results"> = {},
): Document {
  // Folders from earlier versions lack the last three.
  const { items, scenario, fit, subPanels, notes, quality, turns = [], heldOut = [] } = result;
  const { tasks, calibration: record } = scenario;
  return {
    finding: stored && (quality?.summary ?? findingOf(result)),
    content: [
      !stored && quality?.summary,
      stored && [fit.length > 0 && fitFigure(fit), subPanels.length > 0 && subPanelFigure(subPanels)],
      `${record?.pilot?.agents} agents on ${items} items: options ${tasks?.options}; ${record?.draws?.length} bootstrap draws`,
      agentTable(result),
      parameterTable(result, stored ? Infinity : MOST_PARTS),
      fitTable(result),
      turns.length > 0 && turnTable(turns),
      heldOut.length > 0 && heldOutTable(heldOut),
      subPanelTable(result),
      { items: notes.map((note) => `Note: ${note}`) },
      out === undefined
        ? !stored && "Pass --out FILE to save the scenario."
        : `Wrote ${out}, ready for run${scenario.power ? ", power and prereg" : ""}.`,
      results && `Stored the fit in ${results}, ready for report.`,
    ],
  };
}

function findingOf({ fit, items }: Lists): string {
  const missed = fit.filter((row) => row.missed);
  const [worst] = fit
    .filter((row) => row.observed !== null && !row.matched && !row.missed)
    .map((row) => ({ row, miss: Math.abs(row.fitted - (row.observed ?? 0)) }))
    .sort((a, b) => b.miss - a.miss);
  const reach = missed.length > 0 ? `misses ${listed(missed.map(fitName))}` : "matches all that the fit aimed at";
  const test = worst
    ? `; among what was not fitted, its largest miss is ${fitName(worst.row)}, ${fixed(worst.row.fitted, 3)} against the log's ${fixed(worst.row.observed, 3)}`
    : "";
  return `The scenario fitted to ${counted(items, "item")} ${fit.some((row) => row.matched || row.missed) ? reach : "has no quantity that the fit aimed at"}${test}.`;
}

function agentTable({ agents, scenario }: Lists): Content {
  const solved = scenario.calibration?.packs !== undefined;
  const traits = (["overconfidence", "conformity"] as const).filter((trait) => agents.some((agent) => trait in agent));
  const rows = agents
    .slice(0, MOST_AGENTS)
    .map((agent) => [
      agent.name,
      agent.asked,
      ...(["observedAccuracy", "accuracy", "abstain", ...traits] as const).map((field) => fixed(agent[field])),
      solved ? fixed(agent.signalAccuracy) : undefined,
    ]);
  return [
    {
      title: "Agents",
      header: ["agent", "asked", "in the log", "accuracy", "abstain", ...traits, "signal alone"],
      rows,
    },
    agents.length > MOST_AGENTS && `and ${agents.length - MOST_AGENTS} more`,
  ];
}

/** A parameter with more than `most` parts, such as a matrix or every agent's domains, is left to `--json`. */
function parameterTable({ parameters, agents }: Lists, most: number): Content {
  const kindOf = ({ path }: ParameterRow): string => path.replace(/^agents\.\d+/, "agents");
  // All agents share the weights of their update rule, so they are shown once.
  const distinct = parameters.flatMap((row) =>
    kindOf(row) !== "agents.update" ? row : row.path === "agents.0.update" ? { ...row, path: "choice" } : [],
  );
  const hidden = new Map([...groupsOf(distinct, kindOf)].filter(([, { length }]) => length > most));
  const rows = distinct
    .filter((row) => !hidden.has(kindOf(row)) && !(kindOf(row) === "agents.abstain" && row.estimate === 0))
    .map(({ path, part, estimate, lower, upper, reason }) => [
      path.replace(/^agents\.(\d+)\./, (whole, k) => (agents[k] ? `${agents[k].name}: ` : whole)) +
        (part === null ? "" : ` (${part})`),
      fixed(estimate),
      reason ?? interval(lower, upper),
    ]);
  const counts = [...hidden].map(([kind, { length }]) => `${length} of ${kind}`);
  return [
    { title: "Fitted parameters", header: ["parameter", "estimate", "95% interval"], rows },
    counts.length > 0 && `and ${counts.join(", ")}; --json lists all`,
  ];
}

function fitTable({ fit, agents }: Lists): Table {
  const titles: Partial<Record<FitRow["metric"], string>> = {
    bestAgentAccuracy: `best agent (${agents[0]?.name})`,
    voteAccuracy: "vote accuracy",
    voteMinusBestAgent: "vote minus best agent",
  };
  return {
    title: "The fit",
    header: ["", "log", "scenario", "miss", ""],
    rows: fit.map((row) => [
      titles[row.metric] ?? (row.stage ? `${row.metric} (${row.stage})` : row.metric),
      fixed(row.observed),
      fixed(row.fitted),
      fixed(row.observed === null ? null : row.fitted - row.observed),
      row.reason ?? `${fitRole(row)}${row.se === null ? "" : `; simulated, ±${fixed(row.se)}`}`,
    ]),
  };
}

const TURN_TITLES: Record<TurnMetric, string> = {
  turnVoteAccuracy: "vote accuracy",
  turnMemberAccuracy: "member accuracy",
  unanimity: "unanimous",
  nobodyRight: "nobody right",
  rightToWrong: "right to wrong",
  wrongToRight: "wrong to right",
};

function turnTable(turns: Lists["turns"]): Content {
  return {
    heading: "The debate, turn by turn (the vote is not fitted)",
    content: {
      header: ["", "turn", "log", "scenario", "miss"],
      rows: groupBy(turns, ({ metric }) => metric)
        .flat()
        .map(({ metric, turn, observed, fitted }) => [
          TURN_TITLES[metric],
          turn,
          ...[observed, fitted, fitted - observed].map((value) => fixed(value, 3)),
        ]),
    },
  };
}

function heldOutTable(heldOut: Lists["heldOut"]): Content {
  return {
    heading: "Held-out items (each half is forecast from the other, without correction; ± is a standard error)",
    content: {
      header: ["", "turn", "log", "forecast", "miss", "±", "a good fit is within"],
      rows: heldOut.map(({ metric, turn, agents, observed, forecast, se, yardstick }) => [
        agents ? `vote of the best ${agents}` : TURN_TITLES[metric],
        turn,
        ...[observed, forecast, forecast - observed, se].map((value) => fixed(value, 3)),
        yardstick,
      ]),
    },
  };
}

function subPanelTable({ subPanels }: Lists): Content {
  return {
    heading: "Vote accuracy, on average over sub-panels (not fitted; ± is a standard error)",
    content: {
      header: ["size", "items", "log", "±", "scenario", "±", "miss", "if independent"],
      rows: subPanels.map(({ size, items, observed, observedSe, simulated, simulatedSe, independent }) => [
        size,
        items,
        ...[observed, observedSe, simulated, simulatedSe, simulated - observed, independent].map((value) =>
          fixed(value),
        ),
      ]),
    },
  };
}
