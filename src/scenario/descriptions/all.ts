import { CURATOR_KEYS } from "./curators.js";
import { MECHANISM_KEYS } from "./mechanisms.js";
import { MODEL_KEYS } from "./model.js";
import { STUDY_KEYS } from "./studies.js";

/** By path. They stand apart from the schema, so that a run does not load them. */
export const DESCRIPTIONS = new Map(
  Object.entries({ ...MODEL_KEYS, ...MECHANISM_KEYS, ...CURATOR_KEYS, ...STUDY_KEYS }),
);
