import type { output, ZodObject, ZodRawShape } from "zod";
import type { OutcomeExtension } from "../analysis/inference/power/outcomes.js";
import type { Test } from "../analysis/inference/tests/test.js";
import type { MeasureExtension } from "../analysis/measures/measure.js";
import type { ConditionExtension } from "../analysis/theory/condition.js";
import type { GateExtension } from "../engine/gates/gate.js";
import type { MechanismExtension } from "../engine/mechanism.js";
import type { ProtocolExtension } from "../engine/protocols/protocol.js";
import type { TopologyExtension } from "../engine/topologies/topology.js";
import type { UpdateExtension } from "../engine/updates/rule.js";
import type { Zod } from "../kernel/extension.js";
import type { StrategyExtension } from "../mechanisms/imitation/strategy.js";

/** The kinds whose section of a scenario holds their parameters. */
type WithParams =
  | GateExtension
  | UpdateExtension
  | TopologyExtension
  | ProtocolExtension
  | StrategyExtension
  | MechanismExtension
  | Test;
type Definable = WithParams | MeasureExtension | OutcomeExtension | ConditionExtension;
type Kinds = { [Own in Definable as Own["kind"]]: Own };
type Given<Kind extends keyof Kinds> = Parameters<Kinds[Kind]["compile"]>;

/** An extension of one kind, whose `compile` gets the values that its `params` describe. */
export type DefinedExtension<Kind extends keyof Kinds, Shape extends ZodRawShape> = {
  readonly kind: Kind;
  params?(zod: Zod): Shape;
  compile(
    params: Kind extends WithParams["kind"] ? output<ZodObject<Shape>> : Given<Kind>[0],
    context: Given<Kind>[1],
  ): ReturnType<Kinds[Kind]["compile"]>;
} & Omit<Kinds[Kind], "kind" | "params" | "compile">;

/**
 * Returns the extension as it is. The compiler infers the type of `compile`'s parameters from `params`, which must
 * stand before it, and its context and product from `kind`.
 */
export function defineExtension<Kind extends keyof Kinds, Shape extends ZodRawShape = Record<never, never>>(
  extension: DefinedExtension<Kind, Shape>,
): DefinedExtension<Kind, Shape> {
  return extension;
}
