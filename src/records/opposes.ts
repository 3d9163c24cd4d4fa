import type { ClaimRecord } from "./task-record.js";

/** Whether a claim speaks against an option: it supports another, or excludes that one. A blank says nothing. */
export function opposes({ source, option, weight }: ClaimRecord, claim: number, answer: number): boolean {
  return answer >= 0 && source[claim] >= 0 && (option[claim] === answer) === weight[claim] < 0;
}
