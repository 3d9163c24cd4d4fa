import type { CopiesSettings } from "./copies-schema.js";
import type { Disputes } from "./curators/desk.js";

// What an empty section parses to, for a mechanism that runs without its section. Workers do not load Zod.

export const DEFAULT_COPIES: CopiesSettings = {
  statements: 1,
  documents: { duplicate: 0, republication: 0, summary: 0 },
  recognition: { duplicate: 0.95, republication: 0.8, summary: 0.5 },
  declaration: 0,
  overreach: 0,
  cost: 0.05,
};

export const DEFAULT_DISPUTES: Disputes = { accept: 0.7, contest: 0.7 };
