import { COLUMNS, KEYS, PROBABILITY, TABLES, type TableName } from "../../analysis/experiment/columns.js";
import { type FurtherArm, furtherArmOf } from "../../analysis/experiment/further-arms.js";
import { type Inputs, inputsOf } from "../../analysis/experiment/inputs.js";
import { runTask } from "../../engine/run-task.js";
import { Task } from "../../engine/task.js";
import { groupsOf } from "../../kernel/groups.js";
import type { Layout } from "../../records/layout.js";
import { STAGES, type TaskRecord } from "../../records/task-record.js";
import { membersOf } from "../../scenario/members.js";
import type { Plans } from "../plans.js";
import { playReplicate } from "../replicate.js";
import { playArm, type World } from "../trial.js";
import { nameCell } from "./cell.js";
import type { SurveyedRun } from "./survey.js";
import { type Cells, TRIAL_ROWS, yesNo } from "./trial-rows.js";

export interface SystemJob {
  readonly world: World;
  readonly domain: number;
  readonly unit: number;
  readonly runs: readonly Omit<SurveyedRun, "units">[];
  /** Whether to say which agents have a tool. */
  readonly tools: boolean;
}

interface SystemFiles {
  /** Its rows of the design, without its domain, name and kinds. */
  readonly design: readonly Cells[];
  readonly files: readonly { table: TableName | "agents"; header: string; text: string; rows: number }[];
}

type Wanted = Map<string, ReadonlySet<string>>;

/** Columns by table. Every trial has a row in `trials`, so that the template shows all that must be run. */
function byTable(columns: readonly string[]): Wanted {
  const tables = groupsOf(columns, (column) => column.slice(0, column.indexOf(".")));
  const names = [...tables].map(
    ([table, own]) => [table, new Set(own.map((one) => one.slice(table.length + 1)))] as const,
  );
  return new Map([["trials", new Set()], ...names]);
}

/** What is wanted of one round's tasks as run, and in each further arm. */
function wantedOf(inputs: readonly Inputs[]): { asRun: Wanted; further: Map<string, Wanted> } {
  const further = groupsOf(
    inputs.flatMap((own) => Object.entries(own.further)),
    ([name]) => name,
  );
  return {
    asRun: byTable(inputs.flatMap(({ columns }) => columns)),
    further: new Map([...further].map(([name, own]) => [name, byTable(own.flatMap(([, columns]) => columns))])),
  };
}

function designOf(arm: string, { options, rounds, gates, readsClaims, panel, twins }: Layout): Cells {
  const stages = gates.map((stage) => STAGES[stage]).join(" ") || "none";
  return {
    arm,
    options,
    rounds,
    gates: stages,
    readsClaims: yesNo(readsClaims),
    ...(panel && { panel: "yes" }),
    ...(twins > 0 && { twins: "yes" }),
  };
}

/** Rows as CSV. Columns come in the given order, and `p` stands for all the options' probabilities. */
export function csvOf(rows: readonly Cells[], order: readonly string[]): { header: string; text: string } {
  const present = new Set<string>();
  for (const row of rows) for (const name in row) present.add(name);
  const names = order.flatMap((name) =>
    [...present].filter((own) => (name === "p" ? own.startsWith(PROBABILITY) : own === name)),
  );
  const cell = (value: string | number = ""): string => (typeof value === "number" ? String(value) : nameCell(value));
  const lines = rows.map((row) => `${names.map((name) => cell(row[name])).join(",")}\n`);
  return { header: names.map(cell).join(","), text: lines.join("") };
}

/** Plays one system's arms as a study does, and gives the files of its folder. */
export function writeSystem({ world, domain, unit, runs, tools }: SystemJob, plans: Plans): SystemFiles {
  const tables = new Map(TABLES.map((table): [TableName, Cells[]] => [table, []]));
  const [design, agents] = [new Map<string, Cells>(), new Map<string, Cells[]>()];
  for (const { arm, occasion, requests } of runs) {
    const measures = [...new Set(requests.flatMap((request) => request.measures))];
    playArm(world, { study: 0, domain, unit, arm, occasion }, measures, (scenario, roots) => {
      const plan = plans.plan(scenario);
      const { layout } = plan;
      const members = membersOf(scenario).map(({ name, tool }, k) => ({
        ...{ arm, agent: name, seat: k + 1 },
        ...(tools && { tool: yesNo(tool > 0) }),
      }));
      design.set(arm, designOf(arm, layout));
      agents.set(arm, members);
      const read = requests.flatMap(({ metric, where }) => {
        const inputs = inputsOf(metric, where, layout);
        return inputs ? [{ ...inputs, round: where.round ?? layout.rounds - 1 }] : [];
      });
      const rounds = Array.from({ length: layout.rounds }, (_, round) =>
        wantedOf(read.filter((own) => own.everyRound || own.round === round)),
      );
      const replaying = new Set(read.filter(({ further }) => Object.keys(further).length).map((own) => own.measure));
      const askers = [...replaying].map((measure) => measure.compile({}, layout));
      const [task, spare] = [new Task(plan), new Task(plan)];
      const stretch = { rounds: layout.rounds, firstTask: 0, endTask: scenario.tasks.count };
      playReplicate(task, roots, unit, stretch, {
        add(record, address, state): void {
          const { round } = address;
          const name = `t${(occasion * layout.rounds + round) * scenario.tasks.count + address.task + 1}`;
          const write = (trial: TaskRecord, wanted: Wanted, further?: FurtherArm): void => {
            for (const [table, rows] of tables) {
              const columns = wanted.get(table);
              for (const cells of columns ? TRIAL_ROWS[table](trial, layout, columns) : [])
                rows.push({ arm, occasion, round, task: name, ...further, ...cells });
            }
          };
          write(record, rounds[round].asRun);
          const done = new Set<string>();
          for (const intervention of askers.flatMap((measure) => measure.interventions?.(record) ?? [])) {
            const further = furtherArmOf(intervention, record, layout);
            const wanted = rounds[round].further.get(further.intervention);
            if (wanted && done.size < done.add(JSON.stringify(further)).size)
              write(runTask(spare, state, address, intervention), wanted, further);
          }
        },
      });
    });
  }
  const all = [...tables.values()].flat();
  const keys = KEYS.filter((key) => (key !== "occasion" && key !== "round") || all.some((row) => row[key]));
  const roster = [...agents.values()].flat();
  const files = [
    { table: "agents" as const, ...csvOf(roster, ["arm", "agent", "seat", "tool"]), rows: roster.length },
    ...[...tables].map(([table, rows]) => ({
      table,
      ...csvOf(rows, [...keys, ...Object.keys(COLUMNS[table])]),
      rows: rows.length,
    })),
  ];
  return { design: [...design.values()], files: files.filter(({ rows }) => rows > 0) };
}
