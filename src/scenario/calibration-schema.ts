import { z } from "zod";
import { overrides } from "./fields.js";

/** What `calibrate` knows of a scenario that it wrote. */
export const calibration = z.strictObject({
  /** The scenario as refitted to bootstrap resamples of the pilot, each as overrides. */
  draws: z.array(overrides).default([]),
});
