export const DailyPurpose = {
  // Item key.
  event: 25,
  importance: 26,
  question: 27,
  // Response key.
  stepTie: 160,
  call: 161,
} as const;
