import { InputError } from "../kernel/input-error.js";
import { analyze } from "./analyze/command.js";
import { audit } from "./audit/command.js";
import { calibrate } from "./calibrate/command.js";
import { certify } from "./certify/command.js";
import { check } from "./check/command.js";
import { choose } from "./choose/command.js";
import type { AnyCommand } from "./definition.js";
import { diagnose } from "./diagnose/command.js";
import { explore } from "./explore/command.js";
import { exportLogs } from "./export/command.js";
import { halfLife } from "./half-life/command.js";
import { init } from "./init/command.js";
import { writeLedger } from "./ledger/command.js";
import { list } from "./list/command.js";
import { merge } from "./merge/command.js";
import { power } from "./power/command.js";
import { prereg } from "./prereg/command.js";
import { recompute } from "./recompute/command.js";
import { replay } from "./replay/command.js";
import { report } from "./report/command.js";
import { run } from "./run/command.js";
import { threshold } from "./threshold/command.js";
import { worker } from "./worker/command.js";

/** Every command, in the order of the help. */
export const COMMANDS = {
  init,
  list,
  run,
  explore,
  power,
  prereg,
  halfLife,
  threshold,
  check,
  certify,
  diagnose,
  replay,
  analyze,
  calibrate,
  choose,
  audit,
  exportLogs,
  writeLedger,
  recompute,
  report,
  worker,
  merge,
};

export type ListedCommand = (typeof COMMANDS)[keyof typeof COMMANDS];
export type StudyName = Extract<ListedCommand, { shardable: true }>["name"];
export type DryRunCommand = Extract<ListedCommand, { plan: unknown }>["name"];

export const ALL_COMMANDS: readonly AnyCommand[] = Object.values(COMMANDS);

export function commandNamed(name: string): AnyCommand | undefined {
  return ALL_COMMANDS.find((command) => command.name === name);
}

/** The named command, which must be one of those that have a `feature`. */
export function commandWith<Kind extends AnyCommand>(
  feature: string,
  has: (command: AnyCommand) => command is Kind,
  name: string,
): Kind {
  const command = commandNamed(name);
  if (command && has(command)) return command;
  const names = ALL_COMMANDS.filter(has).map((own) => own.name);
  throw new InputError(`"${name}" has no ${feature}; these have: ${names.join(", ")}`);
}
