import { basename, dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { TableName } from "../../analysis/experiment/columns.js";
import type { Plan } from "../../engine/plan.js";
import type { TaskSpan } from "../../experiment/logs/stretch.js";
import { LOG_NAMES, type LogName, type LogsJob } from "../../experiment/logs/write-logs.js";
import { InputError } from "../../kernel/input-error.js";
import { STAGES } from "../../records/task-record.js";
import { StreamedFiles } from "../../runner/new-file.js";
import type { ScenarioSource, StudyOptions } from "../../session/options.js";
import type { Session } from "../../session/session.js";
import { setUp, sourceOf } from "../../session/setup.js";
import { recordUses } from "../../session/uses.js";
import { certificationOf } from "../certify/cases.js";
import { CERTIFY_RULES } from "../certify/certify.js";
import { RULES } from "../check/check.js";
import { simulatedCases } from "../check/simulated-cases.js";
import { listedWork } from "../dry-run/loads.js";
import type { Simulation } from "../study.js";
import { planExperiment } from "./experiment.js";
import { nameCells } from "./names.js";

/** The most rows of a job, which bound the memory. In the repeated game a job replays the rounds before its own. */
const JOB_ROWS = { oneRound: 2e4, repeated: 2e5 };

const PURPOSES = ["run", "check", "certify"] as const;
type Purpose = (typeof PURPOSES)[number];

export interface ExportOptions extends StudyOptions {
  /** The folder for the logs. It must hold none of them. */
  out: string;
  /** Which cell of a sweep, from 0. */
  cell?: number;
  /** The command whose trials are logged. By default it is told from the scenario. */
  for?: Purpose;
}

export interface ExportedLog {
  log: LogName | TableName | "agents" | "design";
  file: string;
  rows: number;
}

export interface ExportResult {
  /** The values that the sweep gave this cell. */
  cell: Record<string, unknown>;
  tasks: number;
  /** Only those with a row. */
  logs: ExportedLog[];
  notes: string[];
}

export async function planExport(
  source: ScenarioSource,
  { out, for: given, ...options }: ExportOptions,
): Promise<Simulation<ExportResult>> {
  if (typeof out !== "string" || out === "") throw new InputError("name a folder for the logs with --out");
  const purpose = given ?? purposeOf(source, options);
  if (!PURPOSES.includes(purpose)) throw new InputError(`for must be one of ${PURPOSES.join(", ")}`);
  if (purpose !== "run") {
    const study = await setUp(source, options, purpose === "check" ? RULES : CERTIFY_RULES);
    const cell = study.design.cell(chosenCell(options.cell, study.design.cellCount));
    const cases =
      purpose === "check"
        ? simulatedCases(study.design, study.plans).filter((own) => isDeepStrictEqual(own.cell, cell.values))
        : certificationOf(study.design, cell, study.plans).cases;
    return planExperiment(study, cases, out);
  }
  const setup = await setUp(source, options, { uses: recordUses });
  const { design, plans } = setup;
  const { scenario, values } = design.cell(chosenCell(options.cell, design.cellCount));
  const hasClaims = plans.plan(scenario).slots.count > 0;
  const plan = plans.plan({ ...scenario, measures: hasClaims ? ["copies"] : undefined });
  const job = { scenario: plan.scenario, names: nameCells(plan) };
  const tasks = scenario.replicates * scenario.rounds * scenario.tasks.count;
  const files = new StreamedFiles(
    out,
    LOG_NAMES.map((log) => `${log}.csv`),
  );
  const items = (): Iterable<{ input: LogsJob }> => spanJobs(job, [{ first: 0, end: tasks }], tasksPerJob(plan));
  async function simulate(session: Session): Promise<ExportResult> {
    const written: Partial<Record<LogName, ExportedLog>> = {};
    await StreamedFiles.write([files], async () => {
      for await (const [{ input }, pieces] of session.map("logs", items())) {
        for (const { log, header, text, rows } of pieces.filter(({ rows }) => rows > 0)) {
          const file = files.append(`${log}.csv`, header, text);
          written[log] = { log, file, rows: rows + (written[log]?.rows ?? 0) };
        }
        session.progress(input.end / tasks);
      }
    });
    const notes = hasClaims ? beliefNotes(written.beliefs?.rows ?? 0, tasks * plan.agents.count) : [];
    return { cell: values, tasks, logs: LOG_NAMES.flatMap((log) => written[log] ?? []), notes };
  }
  return { setup, workload: () => listedWork({ kind: "logs", items: items() }, plans), simulate };
}

/** A scenario for `certify` needs no key of its own, so one in a folder of that name is taken to be meant for it. */
function purposeOf(source: ScenarioSource, { set = {} }: StudyOptions): Purpose {
  const { input, origin = "" } = sourceOf(source);
  const sections = { ...input, ...set };
  const has = (key: string): boolean =>
    sections[key] !== null && Object.keys(sections).some((path) => path.split(".")[0] === key);
  if (has("expect") || has("predictions")) return "check";
  return has("certify") || basename(dirname(origin)) === "certify" ? "certify" : "run";
}

export function chosenCell(cell: number | undefined, count: number): number {
  if (cell === undefined && count === 1) return 0;
  if (cell !== undefined && Number.isInteger(cell) && cell >= 0 && cell < count) return cell;
  const cause = cell === undefined ? `the sweep has ${count} cells, and a log holds one` : `there is no cell ${cell}`;
  throw new InputError(`${cause}. Pick one with --cell, from 0 to ${count - 1}`);
}

export function tasksPerJob({ scenario, agents, slots, deadline, sequential }: Plan): number {
  const rows = agents.count * (deadline + 2) + slots.count * STAGES.length;
  return Math.ceil((scenario.rounds > 1 || sequential ? JOB_ROWS.repeated : JOB_ROWS.oneRound) / rows);
}

/** Cuts spans of tasks into jobs of at most `size` tasks. */
export function* spanJobs<Job>(
  job: Job,
  spans: readonly TaskSpan[],
  size: number,
): Generator<{ input: Job & TaskSpan }> {
  for (const { first: start, end } of spans) {
    for (let first = start; first < end; first += size)
      yield { input: { ...job, first, end: Math.min(end, first + size) } };
  }
}

function beliefNotes(rows: number, readers: number): string[] {
  if (rows === readers) return [];
  return [
    `The belief log has ${rows} of ${readers} readers. It takes those who answered, whose origins all support one ` +
      "option with one reliability, and whose beliefs can be told from certainty.",
  ];
}
