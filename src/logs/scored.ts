import { createHash } from "node:crypto";
import { verdictOf } from "./cells.js";
import { faultAt, type Place, quoted } from "./place.js";

/** A text longer than this is a whole response, not an answer taken from one. */
export const PROSE = 100;

/** A harness's text as a label. Long ones are cut, and told apart by a digest, so that a log of essays stays small. */
export function labelOf(text: string): string {
  const label = text.trim();
  return label.length <= PROSE
    ? label
    : `${label.slice(0, PROSE)}… ${createHash("sha256").update(label).digest("base64url").slice(0, 12)}`;
}

export function isRight(score: unknown, scorer: string, place: Place): boolean {
  const right =
    score === "C" ||
    (score === "I" || score === "N" ? false : typeof score === "object" ? undefined : verdictOf(String(score)));
  if (right !== undefined) return right;
  throw faultAt(
    place,
    `the score ${quoted(scorer)} is ${String(JSON.stringify(score)).slice(0, 60)}, which is neither right nor wrong. Choose another with --scorer`,
  );
}
