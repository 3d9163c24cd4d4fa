import type { MechanismExtension } from "../engine/mechanism.js";
import type { Zod } from "../kernel/extension.js";
import { ExtensionChecks } from "../kernel/extension-checks.js";
import type { AnyExtension } from "../kernel/registry.js";
import { checkedGate } from "./checked/gate.js";
import { checkedMeasure, expectMetrics } from "./checked/measure.js";
import { checkedDeclaration, checkedMechanism, expectParams } from "./checked/mechanism.js";
import { checkedOutcome, checkedTest } from "./checked/power.js";
import { checkedProtocol } from "./checked/protocol.js";
import { checkedStrategy } from "./checked/strategy.js";
import { checkedCondition, checkedDetector } from "./checked/theory.js";
import { checkedTopology } from "./checked/topology.js";
import { checkedUpdate } from "./checked/update.js";
import { expectNeeds } from "./checked/values.js";

/** Checks what `compile` returned, and gives it back with checks around its methods. */
type Checker = (product: never, checks: ExtensionChecks, context: never) => unknown;

const CHECKERS: Record<string, Checker> = {
  gate: checkedGate,
  update: checkedUpdate,
  topology: checkedTopology,
  protocol: checkedProtocol,
  strategy: checkedStrategy,
  measure: checkedMeasure,
  condition: checkedCondition,
  certificate: checkedCondition,
  detector: checkedDetector,
  mechanism: checkedMechanism,
  test: checkedTest,
  outcome: checkedOutcome,
};

/** The methods of a mechanism or a measure that are called without compiling it. */
const QUESTIONS = ["used", "check", "design", "sequential", "byDefault"];

/**
 * A user's extension, made to stop with an error that names it whenever it throws or breaks its kind's contract.
 * Built-in parts are not wrapped, and so pay nothing.
 */
export function checked(extension: AnyExtension, blamed = extension): AnyExtension {
  const checks = new ExtensionChecks(blamed);
  checks.methods("the extension", extension, [], ["params", ...QUESTIONS]);
  const fields = extension as AnyExtension & Record<string, (...given: unknown[]) => unknown>;
  expectNeeds(checks, fields.needs);
  if (extension.kind === "measure") expectMetrics(checks, fields.metrics);
  const questions = QUESTIONS.filter((name) => fields[name]).map((name) => [
    name,
    (...given: unknown[]): unknown => checks.call(name, () => fields[name](...given)),
  ]);
  const params = (zod: Zod): unknown => {
    const shape = checks.call("params", () => extension.params?.(zod));
    const plain = typeof shape === "object" && shape !== null && !(shape instanceof zod.ZodType);
    checks.expect(plain, "what params returns", "a plain object of Zod types, as in { rate: z.number() }", shape);
    for (const [key, type] of Object.entries(shape ?? {})) {
      checks.expect(type instanceof zod.ZodType, `the parameter ${key}`, "a Zod type", type);
    }
    return shape;
  };
  const declared = extension.kind === "mechanism" && checkedDeclaration(extension as MechanismExtension, checks);
  return Object.assign(Object.create(extension), Object.fromEntries(questions), declared, {
    outside: true,
    params: extension.params && params,
    compile(own: never, context: never): unknown {
      if (declared) expectParams(extension as MechanismExtension, checks, context);
      const product = checks.call("compile", () => extension.compile(own, context));
      const checker = CHECKERS[extension.kind];
      return checker ? checker(product as never, checks, context) : product;
    },
  });
}
