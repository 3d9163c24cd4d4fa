import { Command } from "commander";
import { hideQueueUrls } from "../runner/queue-hide.js";
import { VERSION } from "../runner/version.js";
import { addAnalyze } from "./analyze.js";
import { addAudit } from "./audit.js";
import { addCalibrate } from "./calibrate.js";
import { addCertify } from "./certify.js";
import { addCheck } from "./check.js";
import { addDiagnose } from "./diagnose.js";
import { addExport } from "./export.js";
import { addHalfLife } from "./half-life.js";
import { addInit } from "./init.js";
import { addLedger, addRecompute } from "./ledger.js";
import { addList } from "./list.js";
import { addMerge } from "./merge.js";
import { addPower } from "./power.js";
import { addPrereg } from "./prereg.js";
import { addReplay } from "./replay.js";
import { addReport } from "./report.js";
import { addRun } from "./run.js";
import { addThreshold } from "./threshold.js";
import { addWorker } from "./worker.js";

export function createProgram(): Command {
  const program = new Command("dissensus")
    .description("Simulate groups of AI agents: what they keep, how long it lasts, and how large a study must be.")
    .version(VERSION)
    .configureOutput({ outputError: (text, write) => write(hideQueueUrls(text)) })
    .exitOverride();
  addInit(program);
  addList(program);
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
  addReport(program);
  addWorker(program);
  addMerge(program);
  return program;
}
