import type { Extension } from "../../kernel/extension.js";
import { InputError } from "../../kernel/input-error.js";

/** Where each arm of a two-arm study stands in a row of outcomes. */
export const CONTROL = 0;
export const TREATMENT = 1;

/** What the experimenter knows before any data. */
export interface StudyDesign {
  /** Whether a row holds the same task in every arm. */
  readonly paired: boolean;
  /** Whether every outcome is 0 or 1. */
  readonly binary: boolean;
}

export interface TestResult {
  /** Treatment minus control. */
  readonly estimate: number;
  readonly p: number;
}

/** One study's analysis. It can be read after any row, so one long study stands for all shorter ones. */
export interface Analysis {
  /** Takes one outcome per arm. The row is reused: copy what you keep. */
  add(row: Float64Array): void;
  /** Null if the test cannot be computed on the rows so far. */
  result(): TestResult | null;
}

/** Compiles to a function that starts a new analysis. */
export type Test = Extension<"test", StudyDesign, () => Analysis>;

export function requireBinary(test: string, design: StudyDesign): void {
  if (design.binary) return;
  throw new InputError(`the ${test} test needs an outcome that is 0 or 1 on each task; use t`, ["power", "test"]);
}

export function requirePaired(test: string, design: StudyDesign): void {
  if (design.paired) return;
  throw new InputError(
    `the ${test} test pairs tasks, and with shares: none the arms have none in common; use ${defaultTest(design)}`,
    ["power", "test"],
  );
}

export function defaultTest({ paired, binary }: StudyDesign): string {
  if (!binary) return "t";
  return paired ? "mcnemar" : "proportions";
}
