import { ExtensionFault } from "../kernel/extension-checks.js";
import { InputError } from "../kernel/input-error.js";
import type { Scenario } from "../scenario/schema.js";
import { type Failure, failureOf, ReplicateError } from "./replicate.js";

/** Which random numbers an arm of a study draws, in place of a plain run's. */
export interface Streams {
  readonly item: string;
  readonly response: string;
  /** The simulated study, if its rows are replicates. */
  readonly study?: number;
  /** Whether the replicate is a simulated study, whose rows are independent tasks. */
  readonly byTask?: boolean;
}

/** All that it takes to replay what failed in an arm. */
interface ArmFailure {
  readonly scenario: Scenario;
  readonly streams: Streams;
  readonly failure: Failure;
}

const MARK = "an arm failed: ";

/** Only an error's message survives the way from every kind of worker, so the failure travels in it. */
export function armError(
  error: unknown,
  scenario: Scenario,
  streams: Streams,
  place?: Omit<Failure, "message">,
): unknown {
  const replayable = error instanceof ExtensionFault || !(error instanceof InputError);
  const own = place && replayable && failureOf(error, place);
  const failure = error instanceof ReplicateError ? error.failure : own;
  return failure ? new Error(`${MARK}${JSON.stringify({ scenario, streams, failure })}`) : error;
}

export function armFailureIn(error: unknown): ArmFailure | undefined {
  // A queue's worker puts its own name in front.
  const at = error instanceof Error ? error.message.indexOf(`${MARK}{`) : -1;
  return at < 0 ? undefined : JSON.parse((error as Error).message.slice(at + MARK.length));
}
