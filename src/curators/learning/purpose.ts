export const LearningPurpose = {
  // Under the item key.
  truthComesOut: 17,
  recall: 18,
  poison: 19,
  // Under the response key.
  tactic: 112,
  popularTie: 113,
  cite: 114,
  verify: 115,
} as const;
