export const DailyPurpose = {
  // Item key.
  event: 25,
  importance: 26,
  question: 27,
  // Response key.
  stepTie: 160,
  coin: 161,
  /** The first of a run, one for each question. */
  call: 162,
} as const;
