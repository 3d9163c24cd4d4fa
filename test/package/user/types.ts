// Only compiled: what a script or an extension names must be exported, and must not have decayed to `any`.
import type { ColumnTable } from "arquero";
import type * as d from "dissensus";
import { check, choose, dryRun, power, run, shard, threshold } from "dissensus";
import { defineExtension } from "dissensus/extend";

export const scenario: d.ScenarioInput = { agents: [{ count: 3 }], sweep: { correlation: [0, 0.5] } };
// @ts-expect-error A count is a number.
export const mistyped: d.ScenarioInput = { agents: [{ count: "three" }] };
export const dormant: d.ScenarioInput = { dormancy: { appeal: 0.2 }, mechanisms: { toll: { amount: 2 } } };
// @ts-expect-error The sections that mechanisms declare keep their types.
export const mistypedSection: d.ScenarioInput = { dormancy: { appeal: "often" } };

export function read({ summary }: d.RunResult, { required }: d.PowerResult): [d.SummaryRow[], ColumnTable] {
  // @ts-expect-error An estimate may be null.
  summary.objects()[0].estimate.toFixed();
  const rows = summary.filter((row: d.SummaryRow) => row.metric === "accuracy").orderby("estimate");
  return [[...rows], rows.cross(required)];
}

const appeal: d.Appeal = ({ stances }: d.TurnView, speaker, listener) => Number(stances[speaker] !== stances[listener]);
const rewiring: d.Rewiring = { degree: 1, appeal };

export const topology: d.TopologyExtension<{ hub: number }> = {
  kind: "topology",
  name: "contrary",
  params: (z: d.Zod) => ({ hub: z.number() }),
  compile: ({ hub }, { agents }: d.TopologyContext) => ({ rewiring, listeners: () => agents.map(() => [hub]) }),
};

export const mechanism: d.MechanismExtension = {
  kind: "mechanism",
  name: "fee",
  used: ({ rounds }: d.Scenario, _needs: ReadonlySet<d.Need>) => rounds > 1,
  compile: (_, { options }: d.Plan): d.Mechanism => ({
    init(state: d.RoundState, _key: d.Key) {
      state.mechanisms.fee = options;
    },
    attach({ phases, record }: d.Task) {
      phases.closed.push(() => {
        record.cost += options;
      });
    },
  }),
};

export type Extensions = [
  [d.GateExtension, d.GateContext, d.Gate, d.ClaimView, d.Draw],
  [d.ProtocolExtension, d.ProtocolContext, d.Protocol, d.ComparatorView, d.Decision],
  [d.StrategyExtension, d.StrategyContext, d.Strategy, d.Verdicts],
  [d.MeasureExtension, d.Layout, d.Measure, d.TaskRecord, d.Finding, d.Intervention],
  [d.Test, d.StudyDesign, d.Analysis, d.TestResult, d.OutcomeExtension, d.Outcome],
  [d.ConditionExtension, d.Condition, d.Clause, d.Effect, d.Domain, d.Unit, d.Observation, d.Where],
  [d.DetectorExtension, d.Detector, d.Watch, d.Filed, d.Judge, d.Evidence],
];

export type Calls = [
  [d.PowerOptions, d.CurveRow, d.RequiredRow, d.WarningRow, d.Preregistration, d.HalfLifeResult, d.HalfLifeRow],
  [d.CheckOptions, d.CheckResult, d.VerdictRow, d.CertifyResult, d.DiagnoseOptions, d.DiagnoseResult],
  [d.ThresholdOptions, d.ThresholdResult, d.ReplayOptions, d.ReplayResult, d.EventRow, d.ReportOptions],
  [d.AuditOptions, d.AuditResult, d.AnalyzeOptions, d.AnalyzeResult, d.CalibrateOptions, d.Calibration, d.FitRow],
];

// @ts-expect-error A key of a section that chooses an extension.
run({ decision: { protocl: "majority" } });
// @ts-expect-error A gate's key.
run({ gates: { review: { rule: "linear", treshold: 1 } } });
// @ts-expect-error A protocol.
run({ decision: { protocol: "majorty" } });
// @ts-expect-error A topology, by its shorthand.
run({ topology: "rign" }, { seed: 1 });
// @ts-expect-error A topology's parameter.
run({ topology: { kind: "sparse", degre: 2 } });
// @ts-expect-error A gate's rule.
run({ gates: { review: { rule: "liner" } } });
// @ts-expect-error A strategy.
run({ adaptation: { strategy: "mimick" } });
// @ts-expect-error An update rule.
run({ agents: [{ count: 2 }, { update: { rule: "degroo" } }] });
// @ts-expect-error An agent's key.
run({ agents: [{ count: 3, acuracy: 0.7 }] });
// @ts-expect-error A measure.
run({ measures: ["accuracy", "calibraton"] });
// @ts-expect-error A test.
power({ power: { test: "mcnemr" } });
// @ts-expect-error A section.
dryRun("run", { seed: 1, corelation: 0.2 });
// @ts-expect-error One of several scenarios.
check(["death", { topology: "rign" }]);
// @ts-expect-error A shard's scenario.
shard("run", { topology: "rign" }, { shard: "1/2", out: "part" });
// @ts-expect-error An option.
run("jury", { sed: 1 });
// @ts-expect-error The only one of a list of scenarios.
check([{ decision: { protocol: "majorty" } }]);
// @ts-expect-error A name beside what is spread in.
run({ ...scenario, decision: { protocol: "majorty" } }, { workers: 1 });
const misspelt = { decision: { protocol: "majority", protocl: "majority" } };
// @ts-expect-error The keys of a constant are checked too.
run(misspelt);
// @ts-expect-error So is a scenario that is not yet given to a function.
export const early = { topology: "rign" } satisfies d.BuiltInScenario;

const widened = {
  agents: [{ count: 2, update: "degroot" }, { accuracy: 0.6 }],
  topology: { kind: "sparse", degree: 2 },
  decision: { protocol: "majority" },
  measures: ["accuracy"],
  sweep: { correlation: [0, 0.5], rounds: { from: 1, to: 3, step: 1 } },
};

export function accepted(full: d.Scenario, source: d.ScenarioSource, options: d.StudyOptions, name: string): void {
  run({ topology: "ring", decision: { protocol: "majority" }, gates: { review: { rule: "linear", threshold: 1 } } });
  run({ agents: [{ update: { rule: "degroot" } }], tasks: { domains: ["law"] }, sweep: { topology: ["ring", null] } });
  run({ topology: name, decision: name ? { protocol: name } : undefined });
  run(widened);
  run(name ? widened : name);
  run({});
  for (const own of [widened, scenario]) run(own);
  void [name].map((own) => run(own));
  run({ ...widened, seed: 2 } as const);
  run(scenario);
  run({ ...scenario, seed: 2 });
  run(full);
  run({ ...full, topology: "ring" });
  run(source, options);
  run(JSON.parse(name));
  check([name, scenario, widened]);
  choose([name]);
  threshold(widened, { path: "correlation", from: 0, to: 1, value: 0.5 });
  run({ gates: { review: { rule: "squared", of: "style" } }, measures: ["mine"] }, { modules: ["./x.js"] });
  run({ topology: { kind: "contrary", hub: 1 } }, options);
  run({ topology: "contrary" }, { modules: JSON.parse(name) });
  dryRun("power", { topology: "contrary" }, { modules: [topology, mechanism] });
}

export const passedOn = <Own extends d.ScenarioInput>(own: Own) => run(own);

const squared = defineExtension({
  kind: "gate",
  name: "squared",
  params: (z) => ({ of: z.string(), power: z.number().default(2) }),
  compile({ of, power }, context) {
    // @ts-expect-error The parameter is a number.
    context.column(power);
    const column = context.column(of);
    return { score: (claim) => claim.feature(column) ** power };
  },
});
const fee = defineExtension({
  kind: "mechanism",
  name: "fee",
  used: ({ rounds }) => rounds > 1,
  // @ts-expect-error It declares no parameter.
  compile: ({ amount }, { options }) => ({ calls: amount.length + options }),
});
// @ts-expect-error A gate gives a score.
defineExtension({ kind: "gate", name: "idle", compile: () => ({ listeners: () => [] }) });
run({ gates: { review: { rule: "squared", of: "style" } } }, { modules: [squared, fee] });
