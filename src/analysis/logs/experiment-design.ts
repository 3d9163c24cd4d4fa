import { createHash } from "node:crypto";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../kernel/input-error.js";
import { MOST_ROUNDS } from "../../records/layout.js";
import { STAGES } from "../../records/task-record.js";
import { byName, DESIGN_FILE, folderName, KIND, TABLES } from "../experiment/columns.js";
import type { ArmDesign, Experiment, LoggedSystem, SystemLog } from "../experiment/system-log.js";
import { readSystemLog } from "./experiment-system.js";
import { openTable } from "./experiment-table.js";
import { holdsBoth, lookalikes } from "./lookalikes.js";
import { abridged, faultAt, quoted } from "./place.js";
import type { RowCells } from "./task-rows.js";
import { bytePieces } from "./text.js";

const KEYS = ["domain", "system", "arm"];
const FACTS = ["options", "rounds", "gates", "readsClaims", "panel", "twins"];
const MOST_OPTIONS = 10_000;
/** Folders stay in memory up to this many rows in all. Beyond that, the oldest are read again when needed. */
const KEPT_ROWS = 3e5;

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
const foldersIn = (path: string): string[] =>
  readdirSync(path)
    .filter((name) => !name.startsWith(".") && isFolder(join(path, name)))
    .sort(byName);

export function isExperiment(path: string): boolean {
  const file = join(path, DESIGN_FILE);
  return isFolder(path) && existsSync(file) && !("lacks" in openTable(file, KEYS, []));
}

function gatesIn(cells: RowCells): number[] {
  const words = cells.text("gates").toLowerCase();
  const names = words === "none" ? [] : words.split(/[\s,;+]+/);
  const gates = [...STAGES.keys()].filter((stage) => names.includes(STAGES[stage]));
  if (gates.length < names.length) throw cells.fault("gates", `is not none, or some of ${STAGES.join(", ")}`);
  return gates;
}

function armDesign(cells: RowCells): ArmDesign {
  return {
    options: cells.given("options") ? cells.whole("options", 2, MOST_OPTIONS) : undefined,
    rounds: cells.given("rounds") ? cells.whole("rounds", 1, MOST_ROUNDS) : undefined,
    gates: cells.given("gates") || cells.raw("gates")?.toLowerCase() === "none" ? gatesIn(cells) : undefined,
    readsClaims: cells.given("readsClaims") ? cells.flag("readsClaims") === 1 : undefined,
    panel: cells.given("panel") && cells.flag("panel") === 1,
    twins: cells.given("twins") && cells.flag("twins") === 1,
  };
}

/** Reads folders on demand, and forgets the least recently used. */
class Folders {
  private readonly kept = new Map<string, SystemLog>();
  private rows = 0;

  log(folder: string, arms: ReadonlyMap<string, ArmDesign>): SystemLog {
    let log = this.kept.get(folder);
    if (!log) {
      log = readSystemLog(folder, arms);
      this.rows += log.rows;
    }
    this.kept.delete(folder);
    for (const [oldest, { rows }] of this.kept) {
      if (this.rows <= KEPT_ROWS) break;
      this.kept.delete(oldest);
      this.rows -= rows;
    }
    this.kept.set(folder, log);
    return log;
  }
}

interface Draft extends LoggedSystem {
  readonly kinds: Record<string, string>;
  readonly arms: Map<string, ArmDesign>;
}

/** Reads an experiment's design. Its systems' folders are read when they are first asked for. */
export function readExperiment(folder: string): Experiment {
  if (!isFolder(folder)) throw new InputError(`${folder} is not a folder of logs. See docs/reference/experiments.md`);
  const table = openTable(join(folder, DESIGN_FILE), KEYS, FACTS, KIND);
  if ("lacks" in table) return { domains: new Map(), lacks: table.lacks, notes: [] };
  const drafts = new Map<string, Map<string, Draft>>();
  const folders = new Folders();
  table.read((cells) => {
    const [domain, name, arm] = KEYS.map((key) => cells.text(key));
    const systems = drafts.get(domain) ?? new Map<string, Draft>();
    const path = join(folder, folderName(domain), folderName(name));
    const arms = new Map<string, ArmDesign>();
    const system = systems.get(name) ?? { name, kinds: {}, arms, log: () => folders.log(path, arms) };
    drafts.set(domain, systems.set(name, system));
    if (system.arms.has(arm)) throw faultAt(cells.place, `a second row for the arm ${quoted(arm)} of ${quoted(name)}`);
    system.arms.set(arm, armDesign(cells));
    for (const heading of table.prefixed.filter((own) => cells.raw(own))) {
      const kind = heading.slice(KIND.length);
      system.kinds[kind] ??= cells.text(heading);
      if (system.kinds[kind] !== cells.text(heading))
        throw cells.fault(heading, `differs from ${quoted(system.kinds[kind])} in another row of ${quoted(name)}`);
    }
  });
  const all = [...drafts.values()].flatMap((systems) => [...systems.values()]);
  for (const heading of table.prefixed) {
    const pair = lookalikes([...new Set(all.flatMap(({ kinds }) => kinds[heading.slice(KIND.length)] ?? []))]);
    if (pair) throw new InputError(`${join(folder, DESIGN_FILE)}: ${holdsBoth(heading, pair)}. Spell them alike`);
  }
  const sorted = <Value>(map: Map<string, Value>): [string, Value][] => [...map].sort(([a], [b]) => byName(a, b));
  const domains = new Map(sorted(drafts).map(([name, own]) => [name, sorted(own).map(([, system]) => system)]));
  return { domains, notes: unlisted(folder, domains) };
}

function unlisted(folder: string, domains: Experiment["domains"]): string[] {
  const listed = new Set(
    [...domains].flatMap(([domain, own]) => own.map(({ name }) => `${folderName(domain)}/${folderName(name)}`)),
  );
  const others = systemFolders(folder).filter((path) => !listed.has(path));
  if (others.length === 0) return [];

  return [`${DESIGN_FILE} has no row for ${abridged(others, 3)}, which went unread`];
}

const FILES = ["agents", ...TABLES].map((table) => `${table}.csv`);

function systemFolders(folder: string): string[] {
  return foldersIn(folder)
    .flatMap((domain) => foldersIn(join(folder, domain)).map((system) => `${domain}/${system}`))
    .filter((path) => FILES.some((file) => existsSync(join(folder, path, file))));
}

/** A hash of all the files, by which a result folder knows the logs that it judged. */
export function experimentHash(folder: string): string {
  const hash = createHash("sha256");
  const files = [DESIGN_FILE, ...systemFolders(folder).flatMap((path) => FILES.map((file) => `${path}/${file}`))];
  for (const file of files.filter((own) => existsSync(join(folder, own)))) {
    hash.update(`\0${file}\0`);
    for (const piece of bytePieces(join(folder, file), 2 ** 16)) hash.update(piece);
  }
  return hash.digest("hex");
}
