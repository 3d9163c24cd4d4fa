/**
 * What each of the engine's own draws is for. Built-in mechanisms have further numbers, each in a `Purpose` of its own. Seeded
 * output depends on them all, so none may change.
 */
export const Purpose = {
  // Under the item key
  task: 0,
  commonNoise: 1,
  familyNoise: 2,
  sharesOrigin: 3,
  commonOrigin: 4,
  ownOrigin: 5,
  // Under the response key
  ownNoise: 32,
  abstain: 33,
  copyMode: 34,
  stanceTie: 35,
  voice: 36,
  feature: 37,
  majorityTie: 38,
  /** One per stage. */
  gateNoise: 40,
  /** One per stage. */
  gateTie: 43,
  reviewTime: 46,
  latency: 47,
  messageLoss: 48,
  compliance: 49,
  decision: 50,
  graph: 51,
  window: 57,
  precedence: 85,
  rewiringTie: 144,
  update: 210,
  updateChoice: 211,
  updateMemory: 212,
  panel: 213,
} as const;

/** Indices under `Purpose.task`. */
export const TaskDraw = { truth: 0, difficulty: 1, domain: 2, correlation: 3, misleading: 4, decoy: 5 } as const;

/** The comparator's address, past every agent's. */
export const COMPARATOR = 1023;

export function pairAddress(first: number, second: number): number {
  return first * 1024 + second;
}
