#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { InputError } from "../kernel/input-error.js";
import { printable } from "../report/text.js";
import { hideQueueUrls } from "../runner/queue-hide.js";
import { VERSION } from "../runner/version.js";
import { leaveTablesOut } from "../study/tables.js";
import { addAnalyze } from "./analyze.js";
import { addAudit } from "./audit.js";
import { addCalibrate } from "./calibrate.js";
import { addCertify } from "./certify.js";
import { addCheck } from "./check.js";
import { addDiagnose } from "./diagnose.js";
import { addExport } from "./export.js";
import { addHalfLife } from "./half-life.js";
import { addLedger, addRecompute } from "./ledger.js";
import { addMerge } from "./merge.js";
import { addPower } from "./power.js";
import { addPrereg } from "./prereg.js";
import { addReplay } from "./replay.js";
import { addRun } from "./run.js";
import { addThreshold } from "./threshold.js";
import { addWorker } from "./worker.js";

const program = new Command("dissensus")
  .description("Simulate groups of AI agents: what they keep, how long it lasts, and how large a study must be.")
  .version(VERSION)
  .configureOutput({ outputError: (text, write) => write(hideQueueUrls(text)) })
  .exitOverride();
addRun(program);
addPower(program);
addPrereg(program);
addHalfLife(program);
addThreshold(program);
addCheck(program);
addCertify(program);
addDiagnose(program);
addReplay(program);
addAnalyze(program);
addCalibrate(program);
addAudit(program);
addExport(program);
addLedger(program);
addRecompute(program);
addWorker(program);
addMerge(program);

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(`error: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 1);
});

leaveTablesOut();
program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    console.error(`error: ${printable(hideQueueUrls(error instanceof Error ? error.message : String(error)))}`);
    process.exitCode = error instanceof InputError ? 2 : 1;
  }
});
