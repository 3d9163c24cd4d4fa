import { readFileSync } from "node:fs";
import { join } from "node:path";
import { exportLogs } from "dissensus";
import { ROOT, scratch } from "../support.ts";

const PILOT = {
  replicates: 1,
  tasks: { count: 120, options: 4 },
  agents: [{ count: 3, accuracy: 0.6, copyWeight: 0.4 }],
  correlation: 0.3,
  evidence: { readings: 1, reliability: 0.6 },
  copies: { statements: 2 },
  features: { style: { gap: 1 } },
  gates: { review: { weights: { style: 1 }, noise: 0.5 } },
};

function results() {
  const arms = ["shared,vote", "shared,evidence", "own,vote", "own,evidence"];
  const rows = Array.from({ length: 120 }, (_, row) => {
    const [item, arm] = [Math.floor(row / 4), row % 4];
    return `q${item},${arms[arm]},${((row * row) % 7) / 7}`;
  });
  return ["item,packs,protocol,loss", ...rows].join("\n");
}

function pairs() {
  const rows = Array.from({ length: 60 }, (_, row) => `q${row >> 1},${row % 2 ? "vote" : "single"},${+(row % 3 > 0)}`);
  return ["item,arm,correct", ...rows].join("\n");
}

function twins() {
  const [header, ...rows] = readFileSync(join(ROOT, "test/fixtures/regression/twins.csv"), "utf8").trim().split("\n");
  return [`${header},pair`, ...rows.slice(0, 400).map((row, index) => `${row},p${index % 20}`)].join("\n");
}

let files: Record<string, string> | undefined;

/** The files that the manual takes a reader to have, by name. */
export async function readersFiles() {
  if (files) return files;
  const logs = scratch();
  await exportLogs(PILOT, { out: logs(), workers: 1 });
  const [answers, claims, beliefs] = ["answers", "claims", "beliefs"].map((log) =>
    readFileSync(logs(`${log}.csv`), "utf8"),
  );
  files = {
    "pilot.csv": answers,
    "models.csv": answers.replace("agent", "model"),
    "answers.csv": answers,
    "claims.csv": claims,
    "beliefs.csv": beliefs,
    "twins.csv": twins(),
    "pairs.csv": pairs(),
    "results.csv": results(),
    "mine.yaml": "agents: [{ count: 3 }]",
  };
  return files;
}
