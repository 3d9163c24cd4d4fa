import { join } from "node:path";
import { DESIGN_FILE, folderName, KIND } from "../../analysis/experiment/columns.js";
import { nameCell } from "../../experiment/logs/cell.js";
import type { SurveyedRun } from "../../experiment/logs/survey.js";
import type { Cells } from "../../experiment/logs/trial-rows.js";
import { csvOf, type SystemJob } from "../../experiment/logs/write-system.js";
import type { World } from "../../experiment/trial.js";
import { groupBy } from "../../kernel/groups.js";
import { InputError } from "../../kernel/input-error.js";
import { StreamedFiles } from "../../runner/new-file.js";
import type { Session } from "../../session/session.js";
import type { Setup } from "../../session/setup.js";
import type { SimulatedCase } from "../check/cases.js";
import { listedWork } from "../dry-run/loads.js";
import type { Simulation } from "../study.js";
import type { ExportedLog, ExportResult } from "./export.js";

const DESIGN_COLUMNS = ["domain", "system", "arm", "options", "rounds", "gates", "readsClaims", "panel", "twins"];

function checkNames({ domains }: World): void {
  for (const { name, strata } of domains) {
    nameCell(name, ["domains"]);
    for (const { kinds, arms } of strata) {
      for (const level of Object.values(kinds)) nameCell(level, ["systems", "kinds"]);
      for (const arm of arms) nameCell(arm.name, ["arms"]);
    }
  }
  const folders = domains.map(({ name }) => name.toLowerCase());
  if (new Set(folders).size < folders.length)
    throw new InputError("cannot be exported: two differ in case alone, which some disks ignore", ["domains"]);
}

/** One system's runs, with all that any of the surveys read of them. */
function runsOf(surveyed: readonly SurveyedRun[], unit: number): SystemJob["runs"] {
  const own = surveyed.filter(({ units }) => units.includes(unit));
  return groupBy(own, ({ arm, occasion }) => `${occasion} ${arm}`).map((alike) => ({
    arm: alike[0].arm,
    occasion: alike[0].occasion,
    requests: alike.flatMap(({ requests }) => requests),
  }));
}

/** Plans the logs that a real experiment would have to collect for these cases, which are those of one cell. */
export function planExperiment(setup: Setup, cases: readonly SimulatedCase[], out: string): Simulation<ExportResult> {
  // The worlds of one cell differ only in how many samples stand in for domains that it does not name.
  const groups = groupBy(cases, (own) => own.world.domains.length);
  const { world, cell } = cases.reduce((a, b) => (b.world.domains.length > a.world.domains.length ? b : a));
  checkNames(world);
  const tools = cases.some(({ subject }) => subject.kind === "certificate");
  const width = String(world.units).length;
  const nameOf = (unit: number): string => `system-${String(unit + 1).padStart(width, "0")}`;
  const top = new StreamedFiles(out, [DESIGN_FILE, ...world.domains.map(({ name }) => folderName(name))]);

  async function simulate(session: Session): Promise<ExportResult> {
    const surveyed = world.domains.map((): SurveyedRun[] => []);
    const notes = new Set<string>();
    const surveys = groups.map((own) => ({ input: { subjects: own.map((one) => one.subject), world: own[0].world } }));
    for await (const [, survey] of session.map("survey", surveys)) {
      for (const [k, runs] of survey.runs.entries()) surveyed[k].push(...runs);
      for (const note of survey.notes) notes.add(note);
    }
    const jobs = surveyed.flatMap((runs, domain) =>
      Array.from({ length: world.units }, (_, unit) => ({
        input: { world, domain, unit, runs: runsOf(runs, unit), tools },
      })),
    );
    const design: Cells[] = [];
    const counts = new Map<ExportedLog["log"], number>();
    const all = [top];
    await StreamedFiles.write(all, async () => {
      for await (const [{ input }, system] of session.map("system", jobs)) {
        const { name: domain, strata } = world.domains[input.domain];
        const kinds = Object.entries(strata[input.unit % strata.length].kinds);
        const about = {
          domain,
          system: nameOf(input.unit),
          ...Object.fromEntries(kinds.map(([k, v]) => [KIND + k, v])),
        };
        design.push(...system.design.map((row) => ({ ...about, ...row })));
        const files = new StreamedFiles(join(out, folderName(domain), about.system), []);
        all.push(files);
        for (const { table, header, text, rows } of system.files) {
          files.append(`${table}.csv`, header, text);
          counts.set(table, rows + (counts.get(table) ?? 0));
        }
        files.release();
        session.progress((all.length - 1) / jobs.length);
      }
      const kinds = Object.keys(world.domains[0].strata[0].kinds).map((kind) => KIND + kind);
      const { header, text } = csvOf(design, [...DESIGN_COLUMNS, ...kinds]);
      top.append(DESIGN_FILE, header, text);
    });
    const logs = [...counts].map(([log, rows]) => ({ log, file: join(out, "DOMAIN", "SYSTEM", `${log}.csv`), rows }));
    return {
      cell,
      tasks: counts.get("trials") ?? 0,
      logs: [{ log: "design", file: join(out, DESIGN_FILE), rows: design.length }, ...logs],
      notes: [
        `These are the logs of an experiment, for \`${tools ? "certify" : "check"} SCENARIO --logs\`. Each row of trials.csv is a trial to run.`,
        ...notes,
      ],
    };
  }
  // The study is played twice: to see what it reads, and to write that down.
  const items = [...cases, ...cases].map(({ subject, world: own }) => ({ input: { subject, world: own, study: 0 } }));
  return { setup, workload: () => listedWork({ kind: "trial", items }, setup.plans), simulate };
}
