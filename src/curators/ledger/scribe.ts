import { Scales } from "../../model/phases/scales.js";
import type { Task } from "../../model/task.js";
import type { Version } from "../../records/curators/docket.js";
import type { Entry, LedgerEntry } from "./entries.js";
import { Losses } from "./losses.js";
import { stored, storedNumbers } from "./plain.js";
import { Testimony } from "./testimony.js";

type Submission = Omit<Entry<"hearing">, "time" | "answer" | "probabilities" | "ruling">;

/** Writes a task's entries as it is played. Each is a copy, and is never touched again. */
export class Scribe {
  /** Of the latest task. */
  entries: LedgerEntry[] = [];
  private hearings: Entry<"hearing">[] = [];
  private readonly losses: Losses;
  private readonly scales: Scales;

  constructor(private readonly task: Task) {
    const { plan, phases, record, events } = task;
    const readsLog = plan.network.board || plan.scenario.decision.reads === "log";
    this.losses = new Losses(task);
    this.scales = new Scales(task, readsLog ? task.discussion.post.arrivals.length : 0);
    let testimony: Testimony;
    let submission: Submission;
    phases.drawn.push(() => {
      const { replicate, round, task: number } = task.address;
      this.entries = [{ kind: "task", replicate, round, task: number }];
      this.hearings = [];
      testimony = new Testimony(task, this.losses, this.entries);
    });
    // The last hook before the protocol and the first after it: exactly what it saw, and what it said.
    phases.deciding.push(() => {
      testimony.take(Math.max(plan.deadline, events.now));
      submission = this.submission();
    });
    phases.ruled.unshift(() => {
      const { kind, ...seen } = submission;
      const hearing = { kind, time: record.decidedAt, ...seen, ...this.verdict() };
      this.hearings.push(hearing);
      this.entries.push(hearing);
    });
    phases.closed.push(() => this.close());
  }

  private submission(): Submission {
    const { plan, record } = this.task;
    const { stances, confidences: _, origins: __, ...rest } = record.curation.dossier;
    const filed = plan.deadline * plan.agents.count;
    const asFiled = record.finalStances.every((stance, agent) => stance === stances[filed + agent]);
    return {
      kind: "hearing",
      read: [...record.claims.read.keys()].filter((claim) => record.claims.read[claim]),
      evidence: this.sourcedEvidence(),
      ...(asFiled ? {} : { counted: [...record.finalStances] }),
      dossier: stored(rest),
      standing: stored(record.curation.standing),
    };
  }

  /** Weighed under any protocol, since another may be asked later. A claim whose origin is lost cannot be weighed. */
  private sourcedEvidence(): (number | string)[] {
    const { plan, record } = this.task;
    const { read, origin } = record.claims;
    const lost = this.losses.origins();
    const evidence = new Float64Array(plan.options);
    const whole = read.slice();
    for (let claim = 0; claim < read.length; claim++) if (lost.has(origin[claim])) read[claim] = 0;
    if (read.length > 0) this.scales.weigh(evidence);
    read.set(whole);
    return storedNumbers(evidence);
  }

  private verdict(): Omit<Entry<"closed">, "kind"> {
    const { answer, probabilities, curation } = this.task.record;
    return { answer, probabilities: storedNumbers(probabilities), ruling: stored(curation.ruling) };
  }

  private close(): void {
    const { entries, hearings } = this;
    const { docket } = this.task.record.curation;
    docket.disputes.forEach((dispute, number) => {
      if (dispute.kept) entries.push({ kind: "dispute", dispute: number, ...stored(dispute) } as Entry<"dispute">);
    });
    docket.versions.forEach((version: Version, number) => {
      const hearing = Math.max(
        0,
        hearings.findLastIndex(({ time }) => time <= version.time),
      );
      entries.push({ kind: "decision", version: number, ...stored(version), hearing } as Entry<"decision">);
    });
    entries.push({ kind: "closed", ...this.verdict() });
  }
}
