import type { ConditionExtension } from "../condition.js";
import { external } from "./external.js";
import { fidelity } from "./fidelity.js";
import { selectivity } from "./selectivity.js";
import { substitution } from "./substitution.js";
import { transmission } from "./transmission.js";

export const POPULATIONS: ConditionExtension[] = [transmission, selectivity, fidelity, substitution, external];
