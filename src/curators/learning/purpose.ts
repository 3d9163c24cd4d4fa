export const LearningPurpose = {
  // Under the item key.
  truthComesOut: 17,
  // Under the response key.
} as const;
