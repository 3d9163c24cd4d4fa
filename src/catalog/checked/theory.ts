import { REPLAYED } from "../../analysis/measures/replayed.js";
import type { Clause, Condition, Effect } from "../../analysis/theory/condition.js";
import type { Detector, Reading, Watch } from "../../analysis/theory/detectors/detector.js";
import type { ExtensionChecks } from "../../kernel/extension-checks.js";
import { expectEach, expectFlags, expectObjects, isName, isWhole } from "./values.js";

export function checkedCondition(condition: Condition, checks: ExtensionChecks): Condition {
  checks.methods("what compile returns", condition, ["estimate"]);
  const { clauses, join, claim, consequence, arms, population, replayed } = condition;
  expectClauses(checks, "clauses", clauses);
  checks.expect(join === "and" || join === "or", "join", '"and" or "or"', join);
  checks.expect(typeof consequence === "string", "consequence", "text", consequence);
  checks.expect(claim === undefined || typeof claim === "string", "claim", "text", claim);
  checks.expect(replayed === undefined || Array.isArray(replayed), "replayed", "a list", replayed);
  expectEach(checks, "replayed", replayed ?? [], `one of ${REPLAYED.join(", ")}`, (metric) =>
    REPLAYED.includes(metric),
  );
  return {
    ...{ clauses, join, claim, consequence, arms, population, replayed },
    estimate(domain, domains): Effect[] {
      const effects = checks.call("estimate", () => condition.estimate(domain, domains));
      expectObjects(checks, "what estimate returns", effects, clauses.length);
      for (const [k, effect] of effects.entries()) expectEffect(checks, clauses[k], effect);
      return effects;
    },
  };
}

export function checkedDetector(detector: Detector, checks: ExtensionChecks): Detector {
  checks.methods("what compile returns", detector, ["watch"]);
  const { failure, signs, wants } = detector;
  expectClauses(checks, "signs", signs);
  checks.expect(typeof failure === "string", "failure", "text", failure);
  checks.expect(typeof wants === "string", "wants", "text", wants);
  return {
    ...{ failure, signs, wants },
    watch(layout): Watch | string {
      const watch = checks.call("watch", () => detector.watch(layout));
      if (typeof watch === "string") return watch;
      checks.methods("what watch returns", watch, ["add", "read"]);
      checks.expect(isWhole(watch.size, 0), "size", "a whole number", watch.size);
      return {
        ...watch,
        size: watch.size,
        add: (task, sums) => checks.call("add", () => watch.add(task, sums)),
        read(sums): Reading[] {
          const readings = checks.call("read", () => watch.read(sums));
          expectObjects(checks, "what read returns", readings, signs.length);
          for (const [k, { value, cases }] of readings.entries()) {
            checks.expect(typeof value === "number", `the value of ${signs[k].name}`, "a number", value);
            checks.expect(Number.isFinite(cases) && cases >= 0, `the cases of ${signs[k].name}`, "a count", cases);
          }
          return readings;
        },
      };
    },
  };
}

function expectClauses(checks: ExtensionChecks, what: string, clauses: readonly Clause[]): void {
  expectObjects(checks, what, clauses);
  checks.expect(clauses.length > 0, what, "at least one", clauses);
  for (const [k, clause] of clauses.entries()) {
    const { name, margin, deadOn = "one", aliveOn = "one" } = clause;
    const unique = isName(name) && clauses.findIndex((other) => other.name === name) === k;
    checks.expect(unique, `${what}[${k}].name`, "a name of its own", name);
    checks.expect(Number.isFinite(margin), `the margin of ${name}`, "a finite number", margin);
    checks.expect(["any-two", "one"].includes(deadOn), `deadOn of ${name}`, '"any-two" or "one"', deadOn);
    checks.expect(["one", "all"].includes(aliveOn), `aliveOn of ${name}`, '"one" or "all"', aliveOn);
    expectFlags(checks, clause, ["correlation"]);
  }
}

/** NaN is allowed, since it says that the effect could not be estimated. */
function expectEffect(checks: ExtensionChecks, { name, correlation }: Clause, { estimate, se, degrees }: Effect): void {
  const possible = typeof estimate === "number" && !(Math.abs(estimate) > (correlation ? 1 : Number.MAX_VALUE));
  checks.expect(possible, `the estimate of ${name}`, correlation ? "from -1 to 1" : "a finite number or NaN", estimate);
  checks.expect(typeof se === "number" && !(se < 0), `the se of ${name}`, "a number from 0", se);
  const usable = typeof degrees === "number" && (degrees > 0 || Number.isNaN(estimate + se));
  checks.expect(usable, `the degrees of ${name}`, "a number above 0, or Infinity", degrees);
}
