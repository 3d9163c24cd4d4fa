import { z } from "zod";
import type { Rule } from "../inert-rules.js";
import { contexts } from "./contexts.js";
import * as daily from "./daily.js";
import * as desk from "./desk.js";
import * as learning from "./learning.js";
import * as protocols from "./protocols.js";
import * as safeguards from "./safeguards.js";

export const CURATORS = {
  contexts: contexts.optional(),
  ...protocols.sections,
  ...learning.sections,
  ...desk.sections,
  ledger: z.boolean().optional(),
  ...safeguards.sections,
  ...daily.sections,
};

export const CURATOR_RULES: Rule[] = [protocols, learning, desk, safeguards, daily].flatMap(({ rules }) => rules);
